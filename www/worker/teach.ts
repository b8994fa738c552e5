import { Classifier, type ModelInfo, readExamples, type Taught, writeExamples } from "../../pkg/core.js";
import { classifierApi } from "./classifier";

export const teachApi = {
  readExamples,
  writeExamples,

  /** Gives the model in `base` a new readout, and opens the result. */
  teach(base: Uint8Array, taught: Taught): { bytes: Uint8Array; info: ModelInfo } {
    const model = new Classifier(base);
    try {
      const bytes = model.teach(writeExamples(taught));
      return { bytes, info: classifierApi.openModel(bytes) };
    } finally {
      model.free();
    }
  },
};
