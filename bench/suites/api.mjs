// The npm package in Node, on one thread, beside qrc on one thread.

import { ask, fail } from "../../scripts/shell.mjs";

// biome-ignore format: one stroke
const SEVEN = [[[25, 22], [73, 20], [58, 52], [46, 85]]];

/** The best of five fresh processes, each timing its import, its model and its first prediction. */
function coldStart() {
  const script = `const began = performance.now();
    const { loadModel } = await import("quantum-reservoir");
    (await loadModel()).classify({ strokes: ${JSON.stringify(SEVEN)} });
    console.log((performance.now() - began) / 1000);`;
  const once = () =>
    Number(ask(process.execPath, ["--input-type=module", "-e", script]) ?? fail("The package did not load."));
  return Math.min(...Array.from({ length: 5 }, once));
}

/** @type {(work: () => unknown, calls?: number) => Promise<number>} the median seconds of a call */
async function median(work, calls = 301) {
  const seconds = [];
  for (let call = 0; call < calls; call++) {
    const began = performance.now();
    await work();
    seconds.push((performance.now() - began) / 1000);
  }
  return seconds.sort((a, b) => a - b)[calls >> 1] ?? 0;
}

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  /** @param {string} entry */
  const built = (entry) => import(`../../pkg/api/${entry}.js`);
  /** @type {[typeof import("../../www/api"), typeof import("../../www/api/mnist")]} */
  const [{ evolve, loadModel, train }, { mnist }] = await Promise.all([built("index"), built("mnist")]);

  bench.compare(`Import, load and first prediction, Node ${process.versions.node}`, coldStart());
  for (const name of /** @type {const} */ ([undefined, "paper"])) {
    const model = await loadModel(name);
    bench.compare(
      `Classify strokes, ${name ?? "default"} model`,
      await median(() => model.classify({ strokes: SEVEN })),
    );
  }
  const angles = Array.from({ length: 22 }, (_, index) => index / 7);
  bench.compare("Evolve one state, N = 11, 50 periods", await median(() => evolve(angles)));

  for (const settings of [
    { qubits: 8, samples: 5000 },
    { qubits: 11, samples: 60_000 },
  ]) {
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    const native = bench.qrc(["train", "--preset=fast", ...flags], { threads: 1 });
    const began = performance.now();
    const { accuracy } = (await train(await mnist(), { settings })).info;
    const name = `Load MNIST and train, fast preset, N = ${settings.qubits}, ${settings.samples} samples`;
    bench.compare(name, (performance.now() - began) / 1000, "qrc, native", native.seconds);
    bench.note(
      "Its test accuracy, and qrc's",
      `${accuracy?.test?.toFixed(4)}, ${native.json.test_accuracy.toFixed(4)}`,
    );
  }
}
