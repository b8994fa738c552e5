// Every reservoir at N = 11, against the peers' dense product of the same size.

const CASES = [
  { reservoir: "barabasi-albert" },
  { reservoir: "erdos-renyi" },
  { reservoir: "watts-strogatz" },
  { reservoir: "ising" },
  { reservoir: "automaton" },
  { reservoir: "haar" },
];

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const numpy = bench.peer("numpy", "features", 11).product;
  const tfjs = (await bench.inPage("peers/browser.mjs", "features", 11)).state;
  for (const changes of CASES) {
    const [name, batch] = [`${changes.reservoir}, one sample on one thread`, { ...changes, samples: 256 }];
    bench.compare(`${name}, native`, bench.kernel("features", batch), { "NumPy's product alone": numpy });
    const relaxed = await bench.inPage("in-page.mjs", "features", batch);
    bench.compare(`${name}, Chromium`, relaxed, { "TensorFlow.js": tfjs });
  }

  // What a reservoir adds to a run without one: building it, the features, and a wider epoch.
  const run = (/** @type {string} */ reservoir) =>
    bench.qrc(["train", "--reservoir", reservoir, "--epochs", "1"]).seconds;
  const without = run("components");
  const allCores = bench.python("peers/numpy_peer.py", ["features", "11"]).json.product;
  for (const { reservoir } of CASES) {
    const name = `${reservoir}, all of MNIST on all cores`;
    bench.compare(name, run(reservoir) - without, { "NumPy's product alone": 70_000 * allCores });
  }

  // No dense product stands for the bosons' permanents, or for noise.
  const bosons = { reservoir: "bosons", samples: 256 };
  bench.compare("bosons, one sample on one thread, native", bench.kernel("features", bosons));
  bench.compare(
    "bosons, one sample on one thread, Chromium",
    await bench.inPage("in-page.mjs", "features", bosons),
  );
  for (const noise of ["dephasing", "depolarising"]) {
    const changes = { [noise]: 0.01, trajectories: 1, samples: 256 };
    bench.compare(`crystal, one trajectory with ${noise} 0.01, native`, bench.kernel("features", changes));
  }
}
