// Builds pkg/: one JavaScript binding, and a WebAssembly module for each SIMD level.

import { copyFileSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fail, root, run } from "./shell.mjs";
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
    CARGO_TARGET_DIR: join(root, "target", `wasm-${level}`),
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  };
}

/**
 * @param {keyof typeof FEATURES} level
 * @param {boolean} quick
 * @returns {string} the folder with the module and its binding
 */
function compile(level, quick) {
  const cargo = ["rustc", "--lib", "--crate-type=cdylib", "--no-default-features", "--locked"];
  // Loop strength reduction hides constant offsets from loads and stores, which slows the kernels.
  const rustc = ["--", "-Cllvm-args=-disable-lsr"];
  run("cargo", [...cargo, `--profile=${quick ? "dev" : "web"}`, ...rustc], wasmEnvironment(level));
  const built = join(root, "target", `wasm-${level}`, WASM_TARGET, quick ? "debug" : "web");
  const [module, bound] = [join(built, "quantum_reservoir.wasm"), join(built, "bound")];
  /** @param {string} path */
  const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed(join(bound, "core_bg.wasm")) < changed(module)) {
    const names = quick ? [] : ["--remove-name-section", "--remove-producers-section"];
    const binding = ["--target=web", "--omit-default-module-path", "--out-name=core", `--out-dir=${bound}`];
    run(wasmBindgen(), [module, ...binding, ...names]);
  }
  return bound;
}

/** @param {boolean} quick an incremental SIMD128 build under both names, for development */
export function buildWasm(quick) {
  const simd = compile("simd", quick);
  const relaxed = quick ? simd : compile("relaxed", quick);
  /** @param {string} folder */
  const binding = (folder) => readFileSync(join(folder, "core.js"), "utf8");
  if (binding(simd) !== binding(relaxed)) fail("The two WebAssembly builds need different bindings.");

  mkdirSync(join(root, "pkg"), { recursive: true });
  for (const name of ["core.js", "core.d.ts"]) copyFileSync(join(simd, name), join(root, "pkg", name));
  copyFileSync(join(simd, "core_bg.wasm"), join(root, "pkg", "core-simd.wasm"));
  copyFileSync(join(relaxed, "core_bg.wasm"), join(root, "pkg", "core-relaxed.wasm"));
}
