// Only type-checked, with neither the DOM's types nor a bundler's module resolution.

import { evolve, loadModel, type Model, type Prediction, train } from "quantum-reservoir";
import { mnist } from "quantum-reservoir/mnist";

const model: Model = await train(await mnist(), {
  preset: "fast",
  settings: { qubits: 8, reservoir: "haar" },
  signal: AbortSignal.timeout(1000),
  onProgress: ({ stage }, history) => console.log(stage, history.at(-1)?.test),
});
export const prediction: Prediction = (await loadModel(model.save())).classify({
  pixels: new Uint8Array(784),
});
export const probabilities: Float32Array = await evolve([1, 2, 0, 0], { epsilon: 0.1 });

// @ts-expect-error: there is no such model
await loadModel("finest");
// @ts-expect-error: there is no such setting
await evolve([1, 2, 0, 0], { qbits: 2 });
// @ts-expect-error: an input says what kind it is
model.classify([0, 1]);
