// The readouts and the shots, on one thread. Our epochs include both accuracies; the peer's do not.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const onn = await bench.inPage("in-page.mjs", "epoch", { epochs: 5, periods: 10 });
  bench.compare(
    "ONN, an epoch at N = 11, Chromium",
    onn,
    "TensorFlow.js",
    await bench.inPage("peers/tfjs.mjs", "epoch", 2048),
  );

  const bp = await bench.inPage("in-page.mjs", "epoch", {
    reservoir: "pixels",
    readout: "bp",
    rate: 3,
    epochs: 3,
  });
  bench.compare(
    "BP 784–128–10, an epoch, Chromium",
    bp,
    "TensorFlow.js",
    await bench.inPage("peers/tfjs.mjs", "epoch", 784, 128),
  );

  for (const shots of [10_000, 100, 1_000_000]) {
    const numpy = bench.python("peers/numpy_peer.py", ["shots", `${shots}`]).json;
    // The cost of shots is what they add to features that take no time to evolve.
    const time = (/** @type {number} */ shots) =>
      bench.inPage("in-page.mjs", "features", { periods: 0, shots });
    bench.compare(
      `${shots} shots at N = 11, Chromium`,
      (await time(shots)) - (await time(0)),
      "NumPy",
      numpy,
    );
    bench.compare(`${shots} shots at N = 11, native`, bench.kernel("shots", { shots }), "NumPy", numpy);
  }
}
