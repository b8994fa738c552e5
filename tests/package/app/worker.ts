import { train } from "quantum-reservoir";

const samples = Array.from({ length: 100 }, (_, index) => [Math.cos(index), Math.sin(index)]);
const labels = samples.map(([x]) => (x > 0 ? "east" : "west"));

train({ samples, labels }, { settings: { qubits: 2, rate: 0.1, epochs: 50 } }).then((model) =>
  postMessage(model.classify({ sample: [-1, 0] }).label),
);
