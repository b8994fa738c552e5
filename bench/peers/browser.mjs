// TensorFlow.js on its wasm back end, timed in a browser tab. All times are in seconds.

import { bestTime } from "../in-page.mjs";

/** @returns {Promise<typeof import("@tensorflow/tfjs")>} */
async function load() {
  const packages = new URL("../../node_modules/@tensorflow/", import.meta.url).href;
  for (const script of ["tfjs/dist/tf.min.js", "tfjs-backend-wasm/dist/tf-backend-wasm.min.js"]) {
    await new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("script"), { src: packages + script, onload, onerror }),
      );
    });
  }
  const { tf } = /** @type {any} */ (globalThis);
  tf.wasm.setWasmPaths(`${packages}tfjs-backend-wasm/dist/`);
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js has no wasm back end here");
  return tf;
}

/**
 * One sample through a dense unitary, as one real product, to standardised features. Making the
 * matrix and the product states is not counted.
 * @param {number} qubits
 */
export async function features(qubits) {
  const [tf, size] = [await load(), 2 ** qubits];
  const rows = Math.max(256, 2 ** (24 - 2 * qubits) * 16);
  const [states, unitary] = [tf.randomUniform([rows, 2 * size]), tf.randomUniform([2 * size, 2 * size])];
  const run = () => {
    const probabilities = states.matMul(unitary).square().reshape([rows, 2, size]).sum(1);
    const { mean, variance } = tf.moments(probabilities, 1, true);
    probabilities.sub(mean).div(variance.sqrt()).dataSync();
  };
  return bestTime(() => tf.tidy(run)) / rows;
}

/**
 * One epoch of 60,000 samples with plain descent, and no scoring. It is timed on a tenth of them.
 * @param {number} inputs
 * @param {number} [hidden] sigmoid units of a BP network; without them, the ONN
 */
export async function epoch(inputs, hidden) {
  const tf = await load();
  const layers = hidden
    ? [
        tf.layers.dense({ inputShape: [inputs], units: hidden, activation: "sigmoid" }),
        tf.layers.dense({ units: 10, activation: "sigmoid" }),
      ]
    : [tf.layers.dense({ inputShape: [inputs], units: 10, activation: "softmax" })];
  const model = tf.sequential({ layers });
  model.compile({
    optimizer: tf.train.sgd(0.1),
    loss: hidden ? "meanSquaredError" : "categoricalCrossentropy",
  });
  const [x, y] = [
    tf.randomUniform([6000, inputs]),
    tf.oneHot(tf.randomUniform([6000], 0, 10, "int32"), 10).toFloat(),
  ];
  const times = [];
  for (let run = 0; run < 3; run++) {
    const began = performance.now();
    await model.fit(x, y, { batchSize: 100, epochs: 1, yieldEvery: "never" });
    times.push(performance.now() - began);
  }
  return (10 * Math.min(...times)) / 1000;
}
