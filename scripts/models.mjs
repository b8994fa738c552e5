// npm run models [-- PRESET…]: remakes the digit check and assets/models, with the controls that the page shows beside each model.
// QRC names a built `qrc` to use in place of a release build.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { ask, fail, root, run, target } from "./shell.mjs";

const FOLDER = join(root, "assets", "models");
const ACCURACIES = join(FOLDER, "accuracies.json");
const BY_SHOTS = join(FOLDER, "shots.json");

/** Each control's one free setting is chosen on these validation samples, never on the test set. */
const TUNING = ["--samples=10000", "--validation=10000"];

/** The Hardware view says what each model reads at these numbers of shots. */
const SHOTS = [100, 256, 1024, 4096, 10_000, 100_000];

/** @type {Record<string, Record<string, [setting: string, values: number[]]>>} */
const CONTROLS = {
  best: {
    fourier: ["gain", [0.5, 0.7, 1, 1.4]],
    components: ["rate", [0.01, 0.03, 0.1]],
    pixels: ["rate", [0.01, 0.03, 0.1]],
  },
  hardware: {
    fourier: ["gain", [0.35, 0.5, 0.7, 1]],
    components: ["rate", [0.01, 0.03, 0.1]],
    pixels: ["rate", [0.01, 0.03, 0.1]],
  },
  paper: {
    fourier: ["gain", [0.35, 0.5, 0.7, 1]],
    components: ["rate", [0.01, 0.03, 0.1]],
    pixels: ["rate", [0.01, 0.03, 0.1]],
  },
};

if (!process.env.QRC) {
  run("cargo", ["run", "--release", "--locked", "--example=digit_check"]);
  run("cargo", ["build", "--release", "--locked"]);
}
const qrc = process.env.QRC ?? join(target, "release", "qrc");

/** @param {string[]} words */
const reportOf = (words) =>
  JSON.parse(ask(qrc, [...words, "--json"]) ?? fail(`qrc ${words.join(" ")} failed`));

/** @type {(flags: string[]) => number} */
function accuracyOf(flags) {
  const report = reportOf(["train", ...flags]);
  const accuracy = report.validation_accuracy ?? report.test_accuracy;
  console.log(`${(100 * accuracy).toFixed(2)}%  qrc train ${flags.join(" ")}`);
  return accuracy;
}

/** The tensors of `best`, in the order of its checksum. See docs/model-file.md. */
// biome-ignore format: a line for each stage
const TENSORS = [
  "pca.mean", "pca.axes", "pca.variances",
  "angles.low", "angles.high",
  "readout.0.weight", "readout.0.bias",
  "classes.means", "classes.covariances",
];

/**
 * Rounds each class's weights to 16 bits of their length, which is far finer than training resolves. The file
 * that the first prediction waits for then compresses to two thirds.
 * @param {string} file
 */
function roundWeights(file) {
  const bytes = readFileSync(join(root, file));
  const start = 8 + bytes.readUint32LE(0);
  const header = JSON.parse(bytes.toString("utf8", 8, start));
  /** @param {string} name */
  const tensor = (name) => bytes.subarray(start).subarray(...header[name].data_offsets);
  const weights = new Float32Array(new Uint8Array(tensor("readout.0.weight")).buffer);
  const [, width] = header["readout.0.weight"].shape;
  for (let first = 0; first < weights.length; first += width) {
    const row = weights.subarray(first, first + width);
    const step = Math.hypot(...row) / 32_767;
    // A multiple of a power of two has few bits, and this one still rounds to the same step.
    const grid = 2 ** Math.floor(Math.log2(0.75 * step));
    row.set(row.map((weight) => grid * Math.round((step * Math.round(weight / step)) / grid)));
  }
  tensor("readout.0.weight").set(new Uint8Array(weights.buffer));
  const description = Buffer.from(header.__metadata__["quantum-reservoir"]);
  tensor("checksum").writeUint32LE(crc32(Buffer.concat([description, ...TENSORS.map(tensor)])));
  writeFileSync(join(root, file), bytes);
}

const accuracies = JSON.parse(readFileSync(ACCURACIES, "utf8"));
const byShots = JSON.parse(readFileSync(BY_SHOTS, "utf8"));
for (const preset of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CONTROLS)) {
  const controls = CONTROLS[preset] ?? fail(`There is no shipped model called ${preset}.`);
  const file = join("assets", "models", `${preset}.safetensors`);
  const accuracy = accuracyOf([`--preset=${preset}`, `--out=${file}`]);
  if (preset === "best") roundWeights(file);
  if (reportOf(["evaluate", `--model=${file}`]).rows[0].accuracy !== accuracy)
    fail("The saved model scores differently.");
  accuracies[preset] = { crystal: { accuracy } };
  byShots[preset] = reportOf(["evaluate", `--model=${file}`, `--shots=${SHOTS}`]).rows;
  writeFileSync(BY_SHOTS, `${JSON.stringify(byShots, null, 2)}\n`);
  for (const [reservoir, [setting, values]] of Object.entries(controls)) {
    /** @param {number | undefined} value */
    const flags = (value) => [`--preset=${preset}`, `--reservoir=${reservoir}`, `--${setting}=${value}`];
    const trials = values.map((value) => accuracyOf([...flags(value), ...TUNING]));
    const chosen = values[trials.indexOf(Math.max(...trials))];
    accuracies[preset][reservoir] = { [setting]: chosen, accuracy: accuracyOf(flags(chosen)) };
  }
  writeFileSync(ACCURACIES, `${JSON.stringify(accuracies, null, 2)}\n`);
}
