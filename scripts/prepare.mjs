// npm's `prepare`: builds the package when it is packed, published or installed from git.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { root } from "./shell.mjs";

const {
  npm_command: command = "",
  npm_config_local_prefix: project = root,
  npm_config_ignore_scripts: ignore,
} = process.env;

// npm also calls this after installing the checkout's own packages. Every script that needs a build makes one.
const isOwnInstall =
  realpathSync(project) === realpathSync(root) && !["pack", "publish", "run", "run-script"].includes(command);

// Before version 11, npm calls it despite --ignore-scripts.
if (!isOwnInstall && ignore !== "true") {
  // Standard output is kept for the name that `npm pack` prints.
  const { status } = spawnSync(process.execPath, ["scripts/build.mjs"], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
  process.exitCode = status ?? 1;
}
