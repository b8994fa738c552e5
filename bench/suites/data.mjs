// Reading files, PCA, and saving and opening a model, on one thread.

import { MNIST } from "../bench.mjs";

/** @type {[rows: number, columns: number, format: "csv" | "npz"][]} */
const TABLES = [
  [100, 30, "csv"],
  [600_000, 24, "csv"],
  [7000, 333, "csv"],
  [600_000, 24, "npz"],
  [500, 1500, "npz"],
  [5000, 3000, "npz"],
];

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const { ours, inTab } = await readAndProject(bench, "MNIST", MNIST, [60_000, 784], { epochs: 1 });
  const numpy = bench.peer("stages", "save");
  bench.compare("Save the paper's model, native", ours.save, { "NumPy, its arrays alone": numpy.save });
  bench.compare("Open it, native", ours.open, { "NumPy, its arrays alone": numpy.open });
  bench.compare("Calibrate and save it, Chromium", inTab.save);
  bench.compare("Open it, Chromium", inTab.open);
  for (const [rows, columns, format] of TABLES) {
    const [name, path] = [`${rows} × ${columns} ${format.toUpperCase()}`, bench.table(rows, columns, format)];
    await readAndProject(bench, name, [path], [0.8 * rows, columns], { qubits: 4, epochs: 1 });
  }
}

/**
 * @param {import("../bench.mjs").Bench} bench
 * @param {string} name
 * @param {string[]} paths
 * @param {[rows: number, columns: number]} training
 * @param {object} settings
 */
async function readAndProject(bench, name, paths, training, settings) {
  const ours = bench.kernel("stages", settings, paths);
  const inTab = await bench.inPage("in-page.mjs", "stages", settings, paths);
  const d3 = name.endsWith("CSV") && { "d3-dsv": await bench.inPage("peers/browser.mjs", "csv", ...paths) };
  bench.compare(`Read ${name}, native`, ours.import, bench.peer("stages", "read", ...paths));
  // The server unpacks MNIST on the way.
  if (paths !== MNIST) bench.compare(`Read ${name}, Chromium`, inTab.import, { ...d3 });
  bench.compare(`PCA of ${name}, native`, ours.pca, bench.peer("stages", "pca", ...paths));
  const tfjs = await bench.inPage("peers/browser.mjs", "pca", ...training);
  bench.compare(`PCA of ${name}, Chromium`, inTab.pca, { "TensorFlow.js": tfjs });
  return { ours, inTab };
}
