import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const vectors = JSON.parse(readFileSync("tests/fixtures/vectors.json", "utf8"));
const reservoirs = JSON.parse(readFileSync("tests/fixtures/reservoirs.json", "utf8"));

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

  test(`the ${level} build gives the oracle's answers for every reservoir, and its Z and ZZ`, async ({
    page,
  }) => {
    await page.route("**/pkg/*", (route) =>
      route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }),
    );
    await page.goto("./");
    const { kinds, errors, meanErrors } = await page.evaluate(
      async ({ level, reservoirs, vectors }) => {
        const core = await import(`${location.origin}/pkg/core.js`);
        await core.default({ module_or_path: `/pkg/core-${level}.wasm` });
        const { quantum, reservoirs: kinds } = core.catalogue();
        const gaps = (known, ours) => known.map((value, index) => Math.abs(value - ours[index]));
        const sum = (values) => values.reduce((a, b) => a + b);
        const standardised = (values) => {
          const centred = values.map((value) => value - sum(values) / values.length);
          return centred.map((value) => (value * Math.sqrt(values.length)) / Math.hypot(...centred));
        };
        const errors = reservoirs.map(({ settings, angles, responses }) => {
          if (quantum.includes(settings.reservoir))
            return sum(gaps(responses, core.evolve(settings, angles)));
          // A classical reservoir gives only features, rounded to levels. This is their error beyond that.
          const { integers, scales } = new core.FeatureMap(settings, angles.length, []).rows(
            angles,
            [0],
            new Float32Array(4096),
          );
          const [step, zero] = scales;
          const known = responses.length === angles.length ? responses : standardised(responses);
          const ours = Array.from(integers, (integer) => step * (integer - zero));
          const beyond = gaps(known, ours).map((gap) => Math.max(0, gap - step));
          return Math.hypot(...beyond) / Math.hypot(...known);
        });
        const meanErrors = vectors.evolution.flatMap(
          ({ angles, fields, probabilities: _, ...settings }, index) =>
            Object.entries(fields.length ? {} : vectors.observables[index]).flatMap(([observables, known]) =>
              gaps(known, core.evolve({ ...settings, observables }, angles)),
            ),
        );
        return { kinds: kinds.map(([kind]) => kind), errors, meanErrors };
      },
      { level, reservoirs, vectors },
    );
    expect(new Set(reservoirs.map(({ settings }) => settings.reservoir))).toEqual(new Set(kinds));
    expect(Math.max(...errors)).toBeLessThan(1e-4);
    expect(meanErrors).toHaveLength(106);
    expect(Math.max(...meanErrors)).toBeLessThan(1e-5);
  });
}

test("the paper preset reaches the oracle's accuracy", async ({ page }) => {
  await page.goto("./");
  const history = await page.evaluate(() => new QuantumReservoir.Trainer().run({}));
  expect(history).toHaveLength(300);
  expect(history.at(-1).test).toBeGreaterThanOrEqual(0.968);
  expect(history.at(-1).test).toBeLessThanOrEqual(0.975);
});
