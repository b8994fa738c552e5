// The cores, models and datasets, in the one form in which the site and the npm package both load them.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { read, root } from "./shell.mjs";

export const FULL_CORES = ["core-simd.wasm", "core-relaxed.wasm"];

/** The sample of MNIST takes one image in so many from each set, which makes 10,000 and 2,000. */
const MNIST_STRIDES = { train: 6, t10k: 5 };

/** Higher levels take twenty times as long on images, and save 1%. */
const LEVEL = 7;

/** The character codes of base 85: from % on, without < and the backslash. */
const DIGITS = Array.from({ length: 87 }, (_, index) => 37 + index).filter(
  (code) => code !== 60 && code !== 92,
);

/**
 * A gzip file in whole words of four bytes. A name in its header fills it up, as nothing may follow its end.
 * @param {Buffer} zipped
 */
function inWholeWords(zipped) {
  const [HEADER_BYTES, FLAGS, HAS_NAME] = [10, 3, 8];
  const name = Buffer.from(`${"x".repeat(3 - (zipped.length % 4))}\0`);
  const words = Buffer.concat([zipped.subarray(0, HEADER_BYTES), name, zipped.subarray(HEADER_BYTES)]);
  words[FLAGS] = HAS_NAME;
  return words;
}

/**
 * The text that www/core/packing.ts unpacks. What is compressed already is only wrapped.
 * @type {(path: string, bytes: Buffer) => string}
 */
export function pack(path, bytes) {
  const words = inWholeWords(gzipSync(bytes, { level: path.endsWith(".gz") ? 0 : LEVEL }));
  const text = Buffer.alloc((5 * words.length) / 4);
  for (let index = 0; 4 * index < words.length; index++) {
    let word = words.readUint32BE(4 * index);
    for (let digit = 4; digit >= 0; digit--) {
      text[5 * index + digit] = DIGITS[word % 85] ?? 0;
      word = Math.floor(word / 85);
    }
  }
  return text.toString("latin1");
}

/**
 * Where a file's script leaves its text. A variable, as the script is both a classic script and a module.
 * @param {string} path
 */
export const variableOf = (path) => `globalThis.quantumReservoir_${path.replace(/\W/g, "_")}`;

/** @type {(path: string, bytes: Buffer) => string} */
export const asScript = (path, bytes) => `${variableOf(path)}="${pack(path, bytes)}"`;

/** @returns {[path: string, bytes: Buffer][]} */
export function assets() {
  const paths = readdirSync(join(root, "assets"), { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(root, "assets", path)).isFile() && !path.endsWith(".jsonl"))
    .map((path) => path.replaceAll("\\", "/"))
    .sort();
  return [
    ...["core-light.wasm", ...FULL_CORES].map((path) => file(path, read("pkg", path))),
    ...paths.map((path) => file(path, read("assets", path))),
    ...Object.entries(MNIST_STRIDES).flatMap(([set, stride]) => mnistSample(set, stride)),
  ];
}

/** @type {(path: string, bytes: Buffer) => [string, Buffer]} */
const file = (path, bytes) => [path, bytes];

/**
 * Evenly spaced images of each digit. The start of a set would not do, as the first test images are
 * much harder than the rest.
 * @type {(set: string, stride: number) => [string, Buffer][]}
 */
function mnistSample(set, stride) {
  const [images, labels] = [`${set}-images-idx3-ubyte.gz`, `${set}-labels-idx1-ubyte.gz`];
  const digits = gunzipSync(read("assets", "mnist", labels)).subarray(8);
  const byDigit = [...digits.keys()].sort((a, b) => digits.readUint8(a) - digits.readUint8(b));
  const chosen = byDigit.filter((_, rank) => rank % stride === 0).sort((a, b) => a - b);
  return [images, labels].map((name) => {
    const idx = gunzipSync(read("assets", "mnist", name));
    const header = 4 + 4 * idx.readUint8(3);
    const width = (idx.length - header) / digits.length;
    const rows = chosen.map((index) => idx.subarray(header + index * width, header + (index + 1) * width));
    idx.writeUint32BE(chosen.length, 4);
    const sample = Buffer.concat([idx.subarray(0, header), ...rows]);
    return [`mnist-sample/${name}`, gzipSync(sample, { level: LEVEL })];
  });
}
