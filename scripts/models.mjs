// npm run models [-- PRESET…]: remakes assets/models, with the controls that the page shows beside each model.
// QRC names a built `qrc` to use in place of a release build.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ask, fail, root, run, target } from "./shell.mjs";

const FOLDER = join(root, "assets", "models");
const ACCURACIES = join(FOLDER, "accuracies.json");

/** Each control's one free setting is chosen on these validation samples, never on the test set. */
const TUNING = ["--samples=10000", "--validation=10000"];

/** @type {Record<string, Record<string, [setting: string, values: number[]]>>} */
const CONTROLS = {
  best: {
    fourier: ["gain", [0.5, 0.7, 1, 1.4]],
    components: ["rate", [0.01, 0.03, 0.1]],
    pixels: ["rate", [0.01, 0.03, 0.1]],
  },
  paper: {
    fourier: ["gain", [0.35, 0.5, 0.7, 1]],
    components: ["rate", [0.01, 0.03, 0.1]],
    pixels: ["rate", [0.01, 0.03, 0.1]],
  },
};

if (!process.env.QRC) run("cargo", ["build", "--release", "--locked"]);
const qrc = process.env.QRC ?? join(target, "release", "qrc");

/** @type {(flags: string[]) => number} */
function accuracyOf(flags) {
  const report = JSON.parse(
    ask(qrc, ["train", ...flags, "--json"]) ?? fail(`qrc train ${flags.join(" ")} failed`),
  );
  const accuracy = report.validation_accuracy ?? report.test_accuracy;
  console.log(`${(100 * accuracy).toFixed(2)}%  qrc train ${flags.join(" ")}`);
  return accuracy;
}

const accuracies = JSON.parse(readFileSync(ACCURACIES, "utf8"));
for (const preset of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CONTROLS)) {
  const controls = CONTROLS[preset] ?? fail(`There is no shipped model called ${preset}.`);
  const out = `--out=${join("assets", "models", `${preset}.safetensors`)}`;
  accuracies[preset] = { crystal: { accuracy: accuracyOf([`--preset=${preset}`, out]) } };
  for (const [reservoir, [setting, values]] of Object.entries(controls)) {
    /** @param {number | undefined} value */
    const flags = (value) => [`--preset=${preset}`, `--reservoir=${reservoir}`, `--${setting}=${value}`];
    const trials = values.map((value) => accuracyOf([...flags(value), ...TUNING]));
    const chosen = values[trials.indexOf(Math.max(...trials))];
    accuracies[preset][reservoir] = { [setting]: chosen, accuracy: accuracyOf(flags(chosen)) };
  }
  writeFileSync(ACCURACIES, `${JSON.stringify(accuracies, null, 2)}\n`);
}
