// Running programs from the scripts, which start before any npm package is installed.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Where cargo builds. */
export const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * When a file last changed, or 0 if it is missing.
 * @param {string} path
 */
export const changed = (path) => statSync(resolve(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * npm's launchers are batch files on Windows, which only a shell can start.
 * @param {string} program
 */
const needsShell = (program) => process.platform === "win32" && ["npm", "npx"].includes(program);

/**
 * Runs a program in the checkout with its output shown, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] additions to the environment
 */
export function run(program, args, env = {}) {
  const options = { cwd: root, env: { ...process.env, ...env }, shell: needsShell(program) };
  const { status, error } = spawnSync(program, args, { ...options, stdio: "inherit" });
  if (status !== 0) fail(`${program} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/**
 * What a program prints, or `undefined` if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] additions to the environment
 * @returns {string | undefined}
 */
export function ask(program, args, env = {}) {
  const options = { cwd: root, env: { ...process.env, ...env }, shell: needsShell(program) };
  const { status, stdout } = spawnSync(program, args, { ...options, encoding: "utf8", maxBuffer: 1 << 28 });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
