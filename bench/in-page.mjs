// Our kernels, timed in a browser tab on one thread. All times are in seconds.

import * as core from "../pkg/core.js";

/** @typedef {Partial<import("../pkg/core.js").Settings>} Changes */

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
 * The best of several runs. The first few let the engine optimise the code.
 * @param {() => unknown} work
 */
export function bestTime(work) {
  const began = performance.now();
  let best = Infinity;
  for (let run = 0; run < 4 || performance.now() - began < 1000; run++) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best / 1000;
}

/**
 * Angles to standardised features, for one sample.
 * @param {Changes} changes `samples` is the size of a batch
 * @param {"simd" | "relaxed"} [level]
 */
export async function features(changes, level) {
  await loadCore(level);
  const settings = core.checkSettings(changes);
  const [rows, width] = [settings.samples || 256, 2 * settings.qubits];
  const angles = Float32Array.from({ length: rows * width }, () => Math.PI * Math.random());
  const map = new core.FeatureMap(settings, width, Uint32Array.of(settings.periods));
  return bestTime(() => map.rows(angles, 0).free()) / rows;
}

/** A lab on all of MNIST. */
export async function mnistLab() {
  /** @param {string} name */
  const file = (name) => download(`assets/mnist/${name}-ubyte.gz`);
  const [images, labels] = [await file("train-images-idx3"), await file("train-labels-idx1")];
  return core.Lab.mnist(images, labels, await file("t10k-images-idx3"), await file("t10k-labels-idx1"), 2e9);
}

/**
 * One epoch on all of MNIST, with both accuracies after it.
 * @param {Changes} changes
 */
export async function epoch(changes) {
  await loadCore();
  const [lab, settings] = [await mnistLab(), core.checkSettings(changes)];
  let progress = lab.start(settings);
  while (progress.stage !== "training") progress = lab.advance(50).progress;
  const began = performance.now();
  while (progress.stage !== "done") progress = lab.advance(50).progress;
  return (performance.now() - began) / 1000 / settings.epochs;
}
