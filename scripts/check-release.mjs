// node scripts/check-release.mjs [wheel pip-git crate cargo-git tarball npm-git]:
// what users install, tried outside the checkout.
// Each makes optimised builds, so this is not part of `npm test`. Installs from git take the last commit.

import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { fail, root, run, target } from "./shell.mjs";
import { nativeRust } from "./toolchain.mjs";

const folder = mkdtempSync(join(tmpdir(), "quantum-reservoir-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const repository = pathToFileURL(root).href.replace(/\/$/, "");

const USE = `
import shutil
from sklearn.datasets import load_wine
from quantum_reservoir import ReservoirClassifier, show

assert not shutil.which("cargo") and not shutil.which("node")
X, y = load_wine(return_X_y=True)
model = ReservoirClassifier().fit(X[::2], y[::2])
assert model.score(X[1::2], y[1::2]) > 0.9
assert ReservoirClassifier.load("best").classes_.tolist() == list(range(10))
show(model)
print("It trains, predicts and has its page.")
`;

/**
 * The Python of a new environment.
 * @param {string} name
 */
function environment(name) {
  const isWindows = process.platform === "win32";
  run(isWindows ? "python" : "python3", ["-m", "venv", join(folder, name)]);
  return join(folder, name, isWindows ? "Scripts" : "bin", "python");
}

/** @type {(python: string, source: string) => void} */
function installAndUse(python, source) {
  run(python, ["-m", "pip", "install", "--quiet", source]);
  writeFileSync(join(folder, "use.py"), USE);
  run(python, ["-I", join(folder, "use.py")], { PATH: dirname(python) });
}

const IMPORT = `
import { train } from "quantum-reservoir";
import { mnist } from "quantum-reservoir/mnist";

const model = await train(await mnist(), { settings: { qubits: 8, samples: 5000, epochs: 5 } });
if (!(model.report.score.value > 0.85)) throw new Error("It learns too little.");
console.log("It trains on its own MNIST.");
`;

/** @type {(name: string, source: string) => void} */
function installAndImport(name, source) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  writeFileSync(join(project, "use.mjs"), IMPORT);
  run("npm", ["install", "--no-audit", "--no-fund", `--prefix=${project}`, source]);
  run(process.execPath, [join(project, "use.mjs")]);
}

/** @type {(place: string, ending: string, most: number) => string} */
function packedWithin(place, ending, most) {
  const name =
    readdirSync(place)
      .reverse()
      .find((file) => file.endsWith(ending)) ?? fail(`No ${ending} was made.`);
  const megabytes = statSync(join(place, name)).size / 1e6;
  console.log(`${name}: ${megabytes.toFixed(1)} MB`);
  return megabytes < most ? join(place, name) : fail(`That is not under ${most} MB.`);
}

/** @type {Record<string, () => void>} */
const CHECKS = {
  wheel() {
    const python = environment("wheel");
    run(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", `--wheel-dir=${folder}`, "."]);
    installAndUse(python, packedWithin(folder, ".whl", 15));
  },
  "pip-git": () => installAndUse(environment("git"), `git+${repository}`),
  crate() {
    // In the usual folder, later builds would take over the packed crate's lack of MNIST.
    const built = join(target, "packed-crate");
    run(
      "cargo",
      ["package", "--locked", "--package=quantum-reservoir", `--target-dir=${built}`],
      nativeRust(),
    );
    packedWithin(join(built, "package"), ".crate", 10);
  },
  "cargo-git"() {
    run(
      "cargo",
      ["install", "--locked", `--git=${repository}`, `--root=${folder}`, "quantum-reservoir"],
      nativeRust(),
    );
    run(join(folder, "bin", "qrc"), ["train", "--preset=fast", "--samples=1000"]);
  },
  tarball() {
    run("npm", ["pack", "--silent", `--pack-destination=${folder}`]);
    installAndImport("tarball", packedWithin(folder, ".tgz", 30));
  },
  "npm-git": () => installAndImport("npm", `git+${repository}`),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
  (CHECKS[name] ?? fail(`The checks are ${Object.keys(CHECKS).join(", ")}.`))();
}
