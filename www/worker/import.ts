import { type DatasetInfo, dataLimits, Import, type Options, type Preview } from "../../pkg/core.js";
import { type DataFile, gather } from "./gather";
import { lab } from "./lab";

/** A refusal comes with as much of the preview as was read. */
export type Imported = { preview: Preview } & ({ dataset: DatasetInfo } | { refusal: string });

export const importApi = {
  dataLimits,

  async importData(files: DataFile[], options: Options, memory: number): Promise<Imported> {
    const reader = new Import();
    try {
      await gather(files, reader);
      return { dataset: lab.set(reader.read(options, memory)).dataset(), preview: reader.preview() };
    } catch (error) {
      if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) throw error;
      return { refusal: error.message, preview: reader.preview() };
    } finally {
      reader.free();
    }
  },
};
