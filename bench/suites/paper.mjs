// Redoing the paper: every quick run in the page.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const reference = bench.reference().whole;
  const { figures } = await (await fetch(`${bench.files}assets/results/figures.json`)).json();
  for (const id of ["3b", ...figures.map((/** @type {any} */ { figure }) => figure.id)]) {
    bench.compare(`Quick run of ${id}, Chromium`, await quickRun(bench, id), {
      "reference.py, one run": reference,
    });
  }
}

/**
 * Seconds from the click to the last point, in a new profile, so with nothing kept from earlier runs.
 * @param {import("../bench.mjs").Bench} bench
 * @param {string} id
 */
export async function quickRun(bench, id) {
  const page = await bench.browser.newPage();
  try {
    await page.goto(`${bench.site}#view=paper&figure=${id}`);
    const card = page.locator(`[data-figure="${id}"]`);
    await card.getByRole("button", { name: "Quick run" }).click();
    const began = performance.now();
    await card.getByText(/Your runs are finished|6 of 6 networks/).waitFor({ timeout: 600_000 });
    return (performance.now() - began) / 1000;
  } finally {
    await page.close();
  }
}
