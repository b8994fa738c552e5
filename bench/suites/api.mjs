// The npm package in Node, on one thread, beside qrc on one thread.

import { SEVEN } from "./start-up.mjs";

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
    bench.compare(name, (performance.now() - began) / 1000);
    bench.compare("The same in qrc, on one thread", native.seconds);
    bench.note(
      "Its test accuracy, and qrc's",
      `${accuracy?.test?.toFixed(4)}, ${native.json.test_accuracy.toFixed(4)}`,
    );
  }
}
