// Counting one sample's shots at N = 11, on one thread.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  /** @param {number} shots */
  const inChromium = (shots) => bench.inPage("in-page.mjs", "features", { periods: 1, shots, samples: 256 });
  for (const shots of [100, 10_000, 45_000, 1_000_000]) {
    const peers = { NumPy: bench.peer("numpy", "shots", shots) };
    bench.compare(`${shots} shots, native`, bench.kernel("shots", { shots }), peers);
    // In a tab, their cost is what they add to the features.
    bench.compare(`${shots} shots, Chromium`, (await inChromium(shots)) - (await inChromium(0)), peers);
  }
}
