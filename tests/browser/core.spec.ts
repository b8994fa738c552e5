import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const vectors = JSON.parse(readFileSync("tests/fixtures/vectors.json", "utf8"));

for (const level of ["simd", "relaxed"]) {
  test(`the ${level} build gives the oracle's probabilities`, async ({ page }) => {
    await page.route("**/pkg/*", (route) =>
      route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }),
    );
    await page.goto("./");
    const errors = await page.evaluate(
      async ({ level, cases }) => {
        const core = await import(`${location.origin}/pkg/core.js`);
        await core.default({ module_or_path: `/pkg/core-${level}.wasm` });
        return cases.map(({ angles, fields, probabilities, ...settings }) => {
          const ours = fields.length
            ? core.evolveInFields(settings, angles, fields)
            : core.evolve(settings, angles);
          return probabilities.reduce((sum, known, index) => sum + Math.abs(known - ours[index]), 0);
        });
      },
      { level, cases: vectors.evolution },
    );
    expect(errors).toHaveLength(7);
    for (const error of errors) expect(error).toBeLessThan(1e-4);
  });
}

test("the paper preset reaches the oracle's accuracy", async ({ page }) => {
  await page.goto("./");
  const history = await page.evaluate(() => new QuantumReservoir.Trainer().run({}));
  expect(history).toHaveLength(300);
  expect(history.at(-1).test).toBeGreaterThanOrEqual(0.968);
  expect(history.at(-1).test).toBeLessThanOrEqual(0.975);
});
