// Times the core in a browser tab on one thread, as `kernels.rs` does natively. All times are in seconds.

import * as core from "../pkg/core.js";

/** @typedef {Partial<import("../pkg/core.js").Settings>} Changes */

/** A row number that only a long run reaches, by when a reservoir has built what it needs. */
const FAR = 2 ** 20;

/**
 * @param {string} path from the checkout's root
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(path) {
  return new Uint8Array(await (await fetch(new URL(`../${path}`, import.meta.url))).arrayBuffer());
}

/** @param {"simd" | "relaxed"} level */
export async function loadCore(level = "relaxed") {
  await core.default({ module_or_path: await download(`pkg/core-${level}.wasm`) });
  return core;
}

/**
 * The best of several runs. The first few let the engine optimise the code, and the clock is coarse, so
 * a short job is repeated within a run.
 * @param {() => unknown} work
 */
export function bestTime(work) {
  const began = performance.now();
  let best = Infinity;
  for (let run = 0; run < 3 || performance.now() - began < 1000; run++) {
    const start = performance.now();
    let calls = 0;
    for (; calls === 0 || performance.now() - start < 10; calls++) work();
    best = Math.min(best, (performance.now() - start) / calls);
  }
  return best / 1000;
}

/**
 * Angles to standardised features, for one sample of a batch of `samples`.
 * @param {Changes} changes
 * @param {"simd" | "relaxed"} [level]
 */
export async function features(changes, level) {
  await loadCore(level);
  const settings = core.checkSettings(changes);
  const [rows, width] = [settings.samples, 2 * settings.qubits];
  const angles = Float32Array.from({ length: rows * width }, () => Math.PI * Math.random());
  const map = new core.FeatureMap(settings, width, Uint32Array.of(settings.periods));
  const numbers = Uint32Array.from({ length: rows }, (_, row) => FAR + row);
  const centre = new Float32Array(4096);
  return bestTime(() => map.rows(angles, numbers, centre).free()) / rows;
}

/**
 * One step of a reservoir with memory, in a run of `samples` steps. The set-up is included.
 * @param {Changes} changes
 * @param {"simd" | "relaxed"} [level]
 */
export async function series({ samples = 1, ...settings }, level) {
  await loadCore(level);
  const inputs = Float64Array.from({ length: samples }, Math.random);
  const setUp = bestTime(() => core.seriesFeatures(settings, inputs.subarray(0, 1), 1));
  return (bestTime(() => core.seriesFeatures(settings, inputs, 1)) - setUp) / (samples - 1);
}

/**
 * Each stage of one run, from the files' bytes to the saved model opened again.
 * @param {Changes} changes
 * @param {string[]} paths
 */
export async function stages(changes, paths) {
  await loadCore();
  const [settings, files] = [core.checkSettings(changes), await Promise.all(paths.map(download))];
  const read = () => {
    const reader = new core.Import();
    for (const [index, bytes] of files.entries()) reader.addFile(paths[index] ?? "", bytes, false);
    return reader.read({}, 3e9);
  };
  const reading = bestTime(() => read().free());
  let session = read();
  /** @param {import("../pkg/core.js").Stage} stage */
  const finish = (stage) => {
    const began = performance.now();
    let progress = stage === "pca" ? session.start(settings) : session.progress();
    while (progress.stage === stage) progress = session.advance(40).progress;
    return (performance.now() - began) / 1000;
  };
  const [began, runs] = [performance.now(), /** @type {number[]} */ ([])];
  while (runs.length < 3 || performance.now() - began < 1000) {
    session.free();
    session = read();
    runs.push(finish("pca"));
  }
  // The clock's ticks are too coarse for the best of short runs to mean anything.
  const mean = runs.reduce((sum, seconds) => sum + seconds) / runs.length;
  const pca = mean < 0.01 ? mean : Math.min(...runs);
  const times = { pca, features: finish("features"), epoch: finish("training") / settings.epochs };
  const saved = session.model();
  const [save, open] = [bestTime(() => session.model()), bestTime(() => new core.Classifier(saved).free())];
  return { import: reading, ...times, save, open };
}

/**
 * What one core can do in a second.
 * @param {string} path of the module that `bench/limits` compiles to
 */
export async function limits(path) {
  const { instance } = await WebAssembly.instantiate(await download(path));
  const loops = /** @type {Record<"floats" | "integers" | "bytes", () => number>} */ (instance.exports);
  const rate = (/** @type {() => number} */ work) => work() / bestTime(work);
  return { floats: rate(loops.floats), integers: rate(loops.integers), bytes: rate(loops.bytes) };
}
