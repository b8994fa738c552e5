// Reading files and running programs from the scripts, which start before any npm package is installed.

import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Where cargo builds. */
export const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** @param {...string} path */
export const read = (...path) => readFileSync(resolve(root, ...path));

/** @param {string | Buffer} content */
export const hash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 10);

/**
 * When a file last changed, or 0 if it is missing.
 * @param {string} path
 */
export const changed = (path) => statSync(resolve(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * npm's launchers are batch files on Windows, which only a shell can start.
 * @type {(program: string, env: NodeJS.ProcessEnv) => { cwd: string, env: NodeJS.ProcessEnv, shell: boolean }}
 */
const options = (program, env) => ({
  cwd: root,
  env: { ...process.env, ...env },
  shell: process.platform === "win32" && ["npm", "npx"].includes(program),
});

/**
 * Runs a program in the checkout with its output shown, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] additions to the environment
 */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { ...options(program, env), stdio: "inherit" });
  if (status !== 0) fail(`${program} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/**
 * As `run`, but other work goes on meanwhile. The program ends when the script does.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] additions to the environment
 * @returns {Promise<void>}
 */
export async function runAsync(program, args, env = {}) {
  const child = spawn(program, args, { ...options(program, env), stdio: "inherit" });
  const stop = () => child.kill();
  process.on("exit", stop);
  const [status] = await once(child, "exit").catch((error) => fail(`${program} failed: ${error.message}`));
  process.off("exit", stop);
  if (status !== 0) fail(`${program} ${args.join(" ")} failed`);
}

/**
 * What a program prints, or `undefined` if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] additions to the environment
 * @returns {string | undefined}
 */
export function ask(program, args, env = {}) {
  const { status, stdout } = spawnSync(program, args, {
    ...options(program, env),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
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
