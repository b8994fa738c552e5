// Finds or installs what a build needs. Tools are cached outside the checkout.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ask, changed, fail, hash, read, run, runAsync } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const isWindows = process.platform === "win32";
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "quantum-reservoir");

/** Installs the npm packages if they are missing or older than the lock file. */
export async function installPackages() {
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    await runAsync("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

/** @param {NodeJS.ProcessEnv} env */
function hasWasmTarget(env) {
  return existsSync(ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], env) ?? "");
}

/**
 * The environment in which cargo builds WebAssembly: the user's Rust if it has or can add the
 * target, else one from conda-forge.
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmRust() {
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  const programs = isWindows ? join(prefix, "Library", "bin") : join(prefix, "bin");
  const conda = { PATH: programs + delimiter + process.env.PATH };
  if (hasWasmTarget({})) return {};
  if (hasWasmTarget(conda)) return conda;

  console.error(`Adding Rust's ${WASM_TARGET} target…`);
  if (ask("rustup", ["target", "add", WASM_TARGET]) !== undefined && hasWasmTarget({})) return {};
  const installer = ["micromamba", "mamba", "conda"].find((name) => ask(name, ["--version"]));
  if (!installer) {
    fail(`Rust with the ${WASM_TARGET} target is needed. Install rustup (https://rustup.rs) or micromamba.`);
  }
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  run(installer, ["create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  return conda;
}

/**
 * The environment in which cargo builds for this machine.
 * @returns {NodeJS.ProcessEnv}
 */
export function nativeRust() {
  return ask("cargo", ["--version"]) ? {} : wasmRust();
}

/**
 * The program of scripts/bind, which runs wasm-bindgen in exactly the crate's version.
 * @returns {Promise<string>}
 */
export async function binder() {
  const source = Buffer.concat(["Cargo.toml", "bind.rs"].map((name) => read("scripts", "bind", name)));
  const prefix = join(cache, `bind-${hash(source)}`);
  const program = join(prefix, "bin", isWindows ? "bind.exe" : "bind");
  if (!existsSync(program)) {
    const bind = ["--path=scripts/bind", "--example=bind", "--profile=unoptimised"];
    await runAsync("cargo", ["install", "--quiet", "--locked", ...bind, "--root", prefix], nativeRust());
  }
  return program;
}

/**
 * A Python that has `packages`: the user's, or else one in the cache.
 * @param {string[]} packages
 * @returns {string}
 */
export function pythonWith(packages) {
  const own = isWindows ? "python" : "python3";
  const cached = join(cache, "python", isWindows ? "Scripts" : "bin", "python");
  const probe = `import importlib.metadata as m; [m.version(name) for name in ${JSON.stringify(packages)}]`;
  const found = [own, cached].find((python) => ask(python, ["-c", probe]) !== undefined);
  if (found) return found;
  run(own, ["-m", "venv", join(cache, "python")]);
  run(cached, ["-m", "pip", "install", "--quiet", ...packages]);
  return cached;
}
