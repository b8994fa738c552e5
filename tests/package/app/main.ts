import { loadModel } from "quantum-reservoir";

const model = await loadModel();
// biome-ignore format: one stroke
const seven = [[[25, 22], [73, 20], [58, 52], [46, 85]]];
const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => {
  document.querySelector("output")?.append(`${model.classify({ strokes: seven }).label} ${data}`);
};
