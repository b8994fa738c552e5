// Retraining the best model's readout in the Teach view, which should take under a second.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  for (const [classes, each] of /** @type {const} */ ([
    [3, 5],
    [10, 10],
    [26, 23],
  ])) {
    /** @type {(kind: number, hand: number) => number[][][]} */
    const drawing = (kind, hand) => [
      Array.from({ length: 40 }, (_, i) => [
        Math.cos((i * (2 + kind)) / 20) * (90 + hand),
        Math.sin(i / 7) * 90,
      ]),
    ];
    const taught = Array.from({ length: classes }, (_, kind) => ({
      name: `${kind}`,
      drawings: Array.from({ length: each }, (_, hand) => drawing(kind, hand)),
    }));
    const file = JSON.stringify({ format: "quantum-reservoir examples", version: 1, classes: taught });
    const page = await bench.browser.newPage();
    await page.goto(`${bench.site}#view=teach`);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByText("Open examples").click(),
    ]);
    await chooser.setFiles({
      name: "examples.json",
      mimeType: "application/json",
      buffer: Buffer.from(file),
    });
    const milliseconds = (await page.getByText(/^Learnt/).innerText()).replace(/.* in |\D/g, "");
    bench.compare(`Teach ${classes} classes of ${each} drawings, Chromium`, Number(milliseconds) / 1000);
    await page.close();
  }
}
