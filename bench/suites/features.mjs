// Angles to standardised features for one sample of a long run, on one thread.

/** @type {[qubits: number, periods: number, others?: object][]} */
// biome-ignore format: a table
const CASES = [
  [11, 50], [11, 1], [11, 1000], [11, 1000, { disorder: 1 }], [4, 50], [4, 1000], [8, 50], [12, 50], [12, 1000],
  [7, 13], [9, 137, { disorder: 2, epsilon: 0.6 }], [14, 50], [16, 50],
];

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  for (const [qubits, periods, others = {}] of CASES) {
    const name = [
      `N = ${qubits}, ${periods} periods`,
      ...Object.entries(others).map((pair) => pair.join(" ")),
    ].join(", ");
    const settings = { qubits, periods, samples: qubits > 12 ? 32 : 256, ...others };
    // A dense matrix of 16 qubits would take 34 GB.
    const dense = qubits < 16 && { NumPy: bench.peer("numpy", "features", qubits).whole };
    const peers = { ...dense, Qulacs: bench.peer("numpy", "qulacs", qubits, periods) };
    bench.compare(`${name}, native`, bench.kernel("features", settings), peers);
    if (qubits > 12) continue;

    const tfjs = await bench.inPage("peers/browser.mjs", "features", qubits);
    const relaxed = await bench.inPage("in-page.mjs", "features", settings);
    bench.compare(`${name}, Chromium`, relaxed, { "TensorFlow.js": tfjs.whole });
    if (qubits === 11 && periods === 50) {
      bench.compare(`${name}, Chromium`, relaxed, { "TensorFlow.js, given the states": tfjs.state });
      bench.compare(`${name}, Chromium`, relaxed, peers);
      const plain = await bench.inPage("in-page.mjs", "features", settings, "simd");
      bench.compare(`${name}, Chromium without relaxed SIMD`, plain, { "TensorFlow.js": tfjs.whole });
    }
  }
}
