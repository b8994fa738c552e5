// Builds pkg/: one JavaScript binding, a WebAssembly module for each SIMD level, and a light module
// that only classifies, so that the first prediction waits for a small download.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { changed, fail, root, runAsync, target } from "./shell.mjs";
import { binder, WASM_TARGET, wasmRust } from "./toolchain.mjs";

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

/** @typedef {"dev" | "web-draft" | "web" | "web-light"} Profile */

/** @type {Promise<string> | undefined} */
let bind;

/**
 * @param {keyof typeof FEATURES} level
 * @param {Profile} profile
 * @returns {Promise<string>} the folder with the module and its binding
 */
async function compile(level, profile) {
  const environment = wasmEnvironment(level);
  bind ??= binder();
  const cargo = ["rustc", "--lib", "--crate-type=cdylib", "--locked", `--profile=${profile}`];
  const features = ["--no-default-features", ...(profile === "web-light" ? [] : ["--features=lab"])];
  // Loop strength reduction hides constant offsets from loads and stores, which slows the kernels.
  await runAsync("cargo", [...cargo, ...features, "--", "-Cllvm-args=-disable-lsr"], environment);
  const built = join(target, `wasm-${level}`, WASM_TARGET, profile === "dev" ? "debug" : profile);
  const [module, bound] = [join(built, "quantum_reservoir.wasm"), join(built, "bound")];
  if (changed(join(bound, "core.d.ts")) < changed(module)) {
    await runAsync(await bind, [module, bound, ...(profile === "dev" ? ["--keep-names"] : [])]);
  }
  return bound;
}

/** Written after each full build. */
const STAMP = join(target, "wasm-simd", "built");

/** Whether the full builds are newer than their sources, so that cargo should have nothing to do. */
export function isBuilt() {
  const sources = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" });
  const paths = ["Cargo.toml", "Cargo.lock", ...sources.map((path) => join("src", path))];
  return paths.every((path) => changed(path) <= changed(STAMP));
}

/** Whole-program optimisation uses one core, so the two levels are built side by side. */
async function compileAll() {
  const [simd, relaxed] = await Promise.all([compile("simd", "web"), compile("relaxed", "web")]);
  const light = await compile("simd", "web-light");
  writeFileSync(STAMP, "");
  return { simd, relaxed, light };
}

/**
 * The functions that a binding gives its module, as source text.
 * @param {string} folder
 * @returns {string[]}
 */
function imports(folder) {
  return readFileSync(join(folder, "core.js"), "utf8").match(/^ {8}__wb\w+: function.*?^ {8}}/gms) ?? [];
}

/** @param {Profile} [profile] if given, one SIMD128 build with it stands in for all three */
export async function buildWasm(profile) {
  const only = profile && (await compile("simd", profile));
  const modules = only ? { simd: only, relaxed: only, light: only } : await compileAll();
  const { simd } = modules;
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
