import type { TaughtClass, Trace } from "../../../pkg/core.js";
import { asset } from "../../engine/assets";
import { SHIPPED_MODELS, takesDrawings } from "../../engine/models";
import { Thread } from "../../engine/thread";
import type { Model } from "../../shell/store";
import type { Strokes } from "../../worker/classifier";

export type Pupil = Model & { milliseconds: number };

/** A worker of the view's own, which trains a readout and then holds the taught model. */
export class Teacher {
  private thread?: Thread;

  /** Keeps `base`'s reservoir, or the default model's if `base` cannot take drawings. */
  async teach(base: Model, classes: TaughtClass[]): Promise<Pupil> {
    const file = takesDrawings(base.info)
      ? base.bytes
      : await asset(`models/${SHIPPED_MODELS[0]}.safetensors`);
    if (!this.thread?.alive) this.thread = new Thread();
    return this.thread.call(async (api) => {
      const began = performance.now();
      const { bytes, info } = await api.teach(file, { classes });
      return { bytes, info, milliseconds: performance.now() - began };
    });
  }

  async trace(drawing: Strokes): Promise<Trace | undefined> {
    return this.thread?.call((api) => api.trace(drawing));
  }

  close(): void {
    this.thread?.close();
  }
}
