import { readExamples, type Taught, writeExamples } from "../../pkg/core.js";
import { classifier } from "./classifier";

export const teachApi = {
  readExamples,
  writeExamples,

  /** The file of the open model with a new readout. */
  teach: (taught: Taught): Uint8Array => classifier.get().teach(writeExamples(taught)),
};
