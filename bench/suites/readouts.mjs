// An epoch on MNIST with both accuracies, on one thread. The peers use plain descent where we use Adam,
// and TensorFlow.js is spared the dropout.

import { MNIST } from "../bench.mjs";

const BP = { reservoir: "pixels", readout: "bp", rate: 3 };

/** @type {Record<string, Record<string, any>>} */
const CASES = {
  "ONN, N = 11": {},
  "ONN, N = 11, Adam": { optimiser: "adam", rate: 0.003 },
  "ONN, N = 11, dropout": { dropout: 0.1 },
  "ONN, N = 4": { qubits: 4 },
  "ONN, N = 8": { qubits: 8 },
  "ONN, N = 12, 20,000 samples": { qubits: 12, samples: 20_000 },
  "ONN, N = 9, 100 samples": { qubits: 9, samples: 100 },
  "ONN, N = 7, batches of 7": { qubits: 7, batch: 7 },
  "ONN, N = 10, batches of 3,000": { qubits: 10, batch: 3000 },
  "BP, 784–128–10": { ...BP, hidden: 128 },
  "BP, 784–37–10, batches of 30": { ...BP, hidden: 37, batch: 30 },
};

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  for (const [name, changes] of Object.entries(CASES)) {
    const { qubits = 11, samples = 60_000, batch = 100, hidden = 0, dropout = 0 } = changes;
    const [settings, shape] = [
      { epochs: 8, ...changes },
      [samples, hidden ? 784 : 2 ** qubits, batch, hidden],
    ];
    const native = bench.kernel("stages", settings, MNIST).epoch;
    bench.compare(`${name}, native`, native, bench.peer("stages", "epoch", ...shape, dropout));
    const { epoch } = await bench.inPage("in-page.mjs", "stages", settings, MNIST);
    bench.compare(`${name}, Chromium`, epoch, {
      "TensorFlow.js": await bench.inPage("peers/browser.mjs", "epoch", ...shape),
    });
  }
}
