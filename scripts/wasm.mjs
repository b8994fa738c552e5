// Builds pkg/: one JavaScript binding, a WebAssembly module for each SIMD level, and a light module
// that only classifies, so that the first prediction waits for a small download.

import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { changed, fail, root, run, target } from "./shell.mjs";
import { WASM_TARGET, wasmBindgen, wasmRust } from "./toolchain.mjs";

/** WebAssembly cannot test for features while it runs, so the page picks one of two builds. */
const FEATURES = { simd: "+simd128", relaxed: "+simd128,+relaxed-simd" };

/**
 * The environment that compiles for one SIMD level. Each has a folder of its own, so that neither
 * build undoes the other.
 * @param {keyof typeof FEATURES} level
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmEnvironment(level) {
  const flags = [`-Ctarget-feature=${FEATURES[level]}`, `--remap-path-prefix=${homedir()}=~`];
  return {
    ...wasmRust(),
    CARGO_BUILD_TARGET: WASM_TARGET,
    CARGO_TARGET_DIR: join(target, `wasm-${level}`),
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  };
}

/**
 * @param {keyof typeof FEATURES} level
 * @param {"dev" | "web" | "web-light"} profile
 * @returns {string} the folder with the module and its binding
 */
function compile(level, profile) {
  const cargo = ["rustc", "--lib", "--crate-type=cdylib", "--locked", `--profile=${profile}`];
  const features = ["--no-default-features", ...(profile === "web-light" ? [] : ["--features=lab"])];
  // Loop strength reduction hides constant offsets from loads and stores, which slows the kernels.
  run("cargo", [...cargo, ...features, "--", "-Cllvm-args=-disable-lsr"], wasmEnvironment(level));
  const built = join(target, `wasm-${level}`, WASM_TARGET, profile === "dev" ? "debug" : profile);
  const [module, bound] = [join(built, "quantum_reservoir.wasm"), join(built, "bound")];
  if (changed(join(bound, "core_bg.wasm")) < changed(module)) {
    const names = profile === "dev" ? [] : ["--remove-name-section", "--remove-producers-section"];
    const binding = ["--target=web", "--omit-default-module-path", "--out-name=core", `--out-dir=${bound}`];
    run(wasmBindgen(), [module, ...binding, ...names]);
  }
  return bound;
}

/**
 * The functions that a binding gives its module, as source text.
 * @param {string} folder
 * @returns {string[]}
 */
function imports(folder) {
  return readFileSync(join(folder, "core.js"), "utf8").match(/^ {8}__wb\w+: function.*?^ {8}}/gms) ?? [];
}

/** @param {boolean} quick one incremental SIMD128 build under all three names, for development */
export function buildWasm(quick) {
  const simd = compile("simd", quick ? "dev" : "web");
  const modules = {
    simd,
    relaxed: quick ? simd : compile("relaxed", "web"),
    light: quick ? simd : compile("simd", "web-light"),
  };
  mkdirSync(join(root, "pkg"), { recursive: true });
  for (const name of ["core.js", "core.d.ts"]) copyFileSync(join(simd, name), join(root, "pkg", name));
  for (const [name, folder] of Object.entries(modules)) {
    const needed = imports(folder);
    if (needed.length === 0 || !needed.every((source) => imports(simd).includes(source))) {
      fail(`The ${name} module does not fit the shared binding.`);
    }
    copyFileSync(join(folder, "core_bg.wasm"), join(root, "pkg", `core-${name}.wasm`));
  }
}
