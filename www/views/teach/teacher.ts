import type { TaughtClass, Trace } from "../../../pkg/core.js";
import { asset } from "../../engine/assets";
import { SHIPPED_MODELS, takesDrawings } from "../../engine/models";
import { Station } from "../../engine/station";
import type { Model } from "../../shell/store";
import type { Strokes } from "../../worker/classifier";

export type Pupil = Model & { milliseconds: number };

/** A worker of the view's own, which trains a readout and then holds the taught model. */
export class Teacher {
  private taught?: Uint8Array;
  private readonly station = new Station(async (api) => this.taught && api.openModel(this.taught));

  /** Keeps `base`'s reservoir, or the default model's if `base` cannot take drawings. */
  async teach(base: Model, classes: TaughtClass[]): Promise<Pupil> {
    const file = takesDrawings(base.info)
      ? base.bytes
      : await asset(`models/${SHIPPED_MODELS[0]}.safetensors`);
    return this.station.call(async (api) => {
      const began = performance.now();
      const { bytes, info } = await api.teach(file, { classes });
      this.taught = bytes;
      return { bytes, info, milliseconds: performance.now() - began };
    });
  }

  trace(drawing: Strokes): Promise<Trace | undefined> {
    return this.station.call((api) => api.trace(drawing));
  }

  close(): void {
    this.station.close();
  }
}
