import { expect, type Page, test } from "@playwright/test";
import { setSetting, train } from "./visitor";
import { megabytes } from "./workers";

async function memoryAtRest(page: Page): Promise<number> {
  // Only the desk and the lab outlive a run.
  await expect.poll(() => page.workers().length).toBe(2);
  return megabytes(page);
}

test("memory after 20 runs is within 10% of that after the second", async ({ page }) => {
  await page.goto("./#view=train&qubits=11&samples=1500&validation=500&periods=2&epochs=1");
  const sizes: number[] = [];
  for (let run = 1; run <= 20; run++) {
    // Each run makes 8 MB of new features.
    await setSetting(page, "epsilon", run / 200);
    await train(page);
    if (run === 2 || run === 20) sizes.push(await memoryAtRest(page));
  }
  const [second = 0, last = 0] = sizes;
  console.log(`After 2 runs: ${second.toFixed(1)} MB. After 20: ${last.toFixed(1)} MB.`);
  // MNIST alone is 55 MB, so a smaller figure has missed the lab.
  expect(second).toBeGreaterThan(55);
  expect(last).toBeLessThan(1.1 * second);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 380, height: 740 } });

  test("a run takes the samples that fit in 300 MB, and says how many", async ({ page }) => {
    await page.goto("./#view=train&qubits=12&periods=1&epochs=1");
    expect(await train(page)).toBeGreaterThan(0.8);
    await expect(page.locator("qr-train")).toContainText(
      /memory for 1\d,\d00 of the\s+60,000 training samples/,
    );
    const size = await memoryAtRest(page);
    console.log(`On a phone: ${size.toFixed(1)} MB.`);
    expect(size).toBeGreaterThan(250);
    expect(size).toBeLessThan(300);
  });
});
