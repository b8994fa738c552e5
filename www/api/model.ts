import { Classifier, glyphOf, type ModelInfo, rasterise, type Trace } from "../../pkg/core.js";
import { checkedPixels, floats } from "./arrays.js";
import type { Input, Model } from "./types.js";

/** The importer takes grey levels above this to be out of 255. */
const MAX_FRACTION = 16;

const greyLevels = (pixels: ArrayLike<number>): Float32Array =>
  Float32Array.from(pixels, (level) => level / 255);

function sampleOf(input: Input, { shape }: ModelInfo): Float32Array {
  const has = (name: string): boolean => name in Object(input);
  if (!["strokes", "picture", "pixels", "sample"].some(has)) {
    throw new Error("the input must be { strokes }, { picture }, { pixels } or { sample }");
  }
  if ("sample" in input) {
    const sample = floats(input.sample);
    if (shape.kind === "table" || !sample.some((level) => level > MAX_FRACTION)) return sample;
    throw new Error("a sample's grey levels run from 0 to 1: give levels up to 255 as { pixels }");
  }
  if (shape.kind === "table") throw new Error("this model takes a table's row: give it as { sample }");
  if ("pixels" in input) return greyLevels(checkedPixels(input.pixels));
  if ("picture" in input) {
    const { width, height, data } = input.picture;
    return greyLevels(glyphOf(width, height, new Uint8Array(data)));
  }
  const isPoint = (point: number[]): boolean => Number.isFinite(point?.[0]) && Number.isFinite(point[1]);
  if (!input.strokes?.every((stroke) => stroke?.every?.(isPoint))) {
    throw new Error("strokes must be lists of [x, y] points, such as [[[0, 0], [5, 9]]]");
  }
  const drawn = rasterise(input.strokes as [number, number][][]);
  if (!drawn) throw new Error("the drawing is empty");
  return drawn;
}

/** The core must have started. `file` must not change afterwards. */
export function openModel(file: Uint8Array): Model {
  let classifier: Classifier | undefined = new Classifier(file);
  const info = classifier.info();
  const trace = (input: Input): Trace => {
    if (!classifier) throw new Error("the model has been freed");
    return classifier.trace(sampleOf(input, info));
  };
  return {
    info,
    trace,
    classify(input) {
      const { label, scores, sure } = trace(input);
      return { label: info.classes[label] as string, scores, sure };
    },
    save: () => file.slice(),
    free() {
      classifier?.free();
      classifier = undefined;
    },
  };
}
