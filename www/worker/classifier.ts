import { Classifier, evolve, type ModelInfo, rasterise, type Trace } from "../../pkg/core.js";
import { pictureGlyph } from "./picture";
import { Slot } from "./slot";

/** Pen movements: points as `[x, y]` in any unit, with y down. */
export type Strokes = [number, number][][];

export const classifier = new Slot<Classifier>("model");

export const classifierApi = {
  evolve,
  rasterise,
  pictureGlyph,

  /** A file that does not open leaves the previous model in place. */
  openModel: (file: Uint8Array): ModelInfo => classifier.set(new Classifier(file)).info(),

  calibration: () => classifier.get().calibration(),
  landed: (...args: Parameters<Classifier["landed"]>) => classifier.get().landed(...args),

  /** An empty drawing has no trace. */
  trace(input: Strokes | Float32Array): Trace | undefined {
    const sample = input instanceof Float32Array ? input : rasterise(input);
    return sample && classifier.get().trace(sample);
  },
};
