import { expect, type Page, test } from "@playwright/test";
import { setSetting, train } from "./visitor";
import { megabytes, residentMegabytes } from "./workers";

async function memoryAtRest(page: Page): Promise<number> {
  // Only the inference worker and the session outlive a run.
  await expect.poll(() => page.workers().length).toBe(2);
  return megabytes(page);
}

test("memory after 20 runs is within 10% of that after the second", async ({ page, browser }) => {
  await page.goto("./#view=train&qubits=11&samples=4500&validation=500&periods=1&epochs=1");
  let runs = 0;
  const after = async (count: number) => {
    while (runs < count) {
      // Each run makes 20 MB of new features.
      await setSetting(page, "epsilon", ++runs / 200);
      await train(page);
    }
    return { held: await memoryAtRest(page), resident: await residentMegabytes(browser) };
  };
  const [second, last] = [await after(2), await after(20)];
  console.log("Megabytes after 2 runs and after 20:", second, last);
  // MNIST alone is 55 MB, so a smaller figure has missed the session.
  expect(second.held).toBeGreaterThan(55);
  expect(last.held).toBeLessThan(1.1 * second.held);
  // The resident size wanders with the collector, but far less than the 360 MB of features that were made.
  expect(last.resident).toBeLessThan(second.resident + 180);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 380, height: 740 } });

  test("a run whose features do not fit in 300 MB still trains on every sample", async ({ page }) => {
    await page.goto("./#view=train&qubits=12&periods=1&epochs=1");
    expect(await train(page)).toBeGreaterThan(0.8);
    await expect(page.locator("qr-train")).toContainText("60,000 samples × 4,096 features");
    await expect(page.locator("qr-train")).toContainText(/features of [45]\d,\d+ samples do not fit/);
    expect(await memoryAtRest(page)).toBeLessThan(225);
  });
});
