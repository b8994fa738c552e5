import { expect, test } from "@playwright/test";
import { drawDigit, onPad } from "./visitor";

test("digits drawn with the mouse are read, at any size", async ({ page }) => {
  await page.goto("./");
  for (const digit of [0, 1, 4, 7] as const) await drawDigit(page, digit);
  await drawDigit(page, 4, page, 0.35);
  await expect(page.getByRole("status").filter({ hasText: "Prediction: 4." })).toBeAttached();
});

test("an empty pad predicts nothing, though an example runs through the stages", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator("qr-bloch .tip").first()).toBeVisible();
  await expect(page.getByTestId("prediction")).toHaveText("");
  await page.getByRole("button", { name: "Clear", exact: true }).click();
  await expect(page.locator("qr-bloch .tip")).toHaveCount(0);
});

test("every sample digit is read, by keyboard", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Sample 0" }).focus();
  for (let digit = 0; digit < 10; digit++) {
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("prediction")).toHaveText(String(digit));
    await page.keyboard.press("Tab");
  }
});

for (const deviceScaleFactor of [1, 2, 3]) {
  test.describe(`on a phone with pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

    test("a finger draws where it touches, and does not scroll", async ({ page, context }) => {
      await page.goto("./");
      const strokes = await onPad(page, 4);
      const scrolled = await page.evaluate(() => scrollY);
      const screen = await context.newCDPSession(page);
      for (const stroke of strokes) {
        // Upwards, the way that would scroll the page.
        for (const [index, [x, y]] of [...stroke].reverse().entries()) {
          const type = index === 0 ? "touchStart" : "touchMove";
          await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
        }
        await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      }
      await expect(page.getByTestId("prediction")).toHaveText("4");
      expect(await page.evaluate(() => scrollY)).toBe(scrolled);
      const ink = await page.getByTestId("drawing-pad").locator("svg[role=img] path").boundingBox();
      const xs = strokes.flat().map(([x]) => x);
      const middle = (Math.min(...xs) + Math.max(...xs)) / 2;
      expect(Math.abs((ink?.x ?? 0) + (ink?.width ?? 0) / 2 - middle)).toBeLessThan(3);
    });
  });
}
