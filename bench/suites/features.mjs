// Angles to standardised features for one sample, on one thread.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  for (const qubits of [11, 4, 8, 12]) {
    // The peers' dense product takes as long for any number of periods.
    const numpy = bench.python("peers/numpy_peer.py", ["features", `${qubits}`], { threads: 1 }).json.whole;
    const tfjs = await bench.inPage("peers/tfjs.mjs", "features", qubits);
    for (const periods of qubits === 11 ? [50, 1, 1000] : [50]) {
      const [name, settings] = [
        `N = ${qubits}, ${periods} periods`,
        { qubits, periods, samples: qubits < 9 ? 4096 : 256 },
      ];
      const relaxed = await bench.inPage("in-page.mjs", "features", settings);
      bench.compare(`${name}, Chromium`, relaxed, "TensorFlow.js", tfjs);
      bench.compare(`${name}, Chromium`, relaxed, "NumPy", numpy);
      if (qubits === 11 && periods === 50) {
        const plain = await bench.inPage("in-page.mjs", "features", settings, "simd");
        bench.compare(`${name}, Chromium without relaxed SIMD`, plain, "TensorFlow.js", tfjs);
      }
      bench.compare(`${name}, native`, bench.kernel("features", settings), "NumPy", numpy);
    }
  }
  for (const qubits of [14, 16]) {
    bench.compare(`N = ${qubits}, 50 periods, native`, bench.kernel("features", { qubits, samples: 32 }));
  }
}
