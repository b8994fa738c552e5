// Arrays reach the core as NPY files, so that the one importer checks, sorts and splits them.

import type { Arrays } from "./types.js";

/** A typed array alone would take null and "" as 0. The core refuses NaN. */
export const floats = (values: ArrayLike<number>): Float32Array =>
  Float32Array.from(values, (value) => (typeof value === "number" ? value : Number.NaN));

export function checkedPixels(pixels: ArrayLike<number>): Uint8Array {
  if (pixels instanceof Uint8Array) return pixels;
  const bytes = new Uint8Array(pixels);
  if (bytes.every((level, index) => level === pixels[index])) return bytes;
  throw new Error("pixels must be whole numbers from 0 to 255");
}

function npy(name: string, type: string, shape: number[], values: BufferSource): File {
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape},)}\n`;
  return new File([Uint8Array.of(0x93), "NUMPY\x01\0", Uint16Array.of(header.length), header, values], name);
}

function labelFile(name: string, labels: Arrays["labels"]): File {
  const texts = Array.from(labels, (label) => new TextEncoder().encode(String(label ?? "")));
  const size = texts.reduce((longest, text) => Math.max(longest, text.length), 1);
  const bytes = new Uint8Array(texts.length * size);
  for (const [index, text] of texts.entries()) bytes.set(text, index * size);
  return npy(name, `|S${size}`, [texts.length], bytes);
}

/** `part` names the files, and so appears in the importer's messages. */
export function filesOf(arrays: Arrays, part: string): File[] {
  const isImage = "pixels" in arrays;
  const rows = isImage ? arrays.pixels : arrays.samples;
  if (!rows?.length || !arrays.labels) {
    throw new Error(`the ${part} data must be files, or hold labels and either samples or pixels`);
  }
  const shape = isImage ? (arrays.shape ?? [28, 28]) : [rows[0]?.length ?? 0];
  const width = shape.reduce((product, size) => product * size);
  const odd = rows.findIndex((row) => !width || row?.length !== width);
  if (odd >= 0) throw new Error(`${part} sample ${odd + 1} must be a list of ${width || "its"} numbers`);

  const values = new (isImage ? Uint8Array : Float32Array)(rows.length * width);

  for (const [index, row] of rows.entries())
    values.set(isImage ? checkedPixels(row) : floats(row), index * width);
  return [
    npy(`${part} samples`, isImage ? "|u1" : "<f4", [rows.length, ...shape], values),
    labelFile(`${part} labels`, arrays.labels),
  ];
}
