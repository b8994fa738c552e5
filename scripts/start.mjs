// npm start [-- --quick --port N --host]: builds the site and serves it. The full builds take minutes, so
// if they are out of date, a draft without whole-program optimisation is served until they are done.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { root, runAsync } from "./shell.mjs";
import { buildAll } from "./steps.mjs";
import { isBuilt } from "./wasm.mjs";

const isQuick = process.argv.includes("--quick");
const isDraft = !isQuick && !isBuilt();
await buildAll({ profile: isQuick ? "dev" : isDraft ? "web-draft" : undefined });

const flags = process.argv.slice(2).filter((flag) => flag !== "--quick");
runAsync(process.execPath, ["node_modules/vite/bin/vite.js", "preview", ...flags]).then(() => process.exit());

if (isDraft) {
  console.log("Serving a draft. The full build, which is smaller and faster, follows in a few minutes.");
  // The page comes first, and cargo's progress would push its address off the screen.
  setPriority(constants.priority.PRIORITY_LOW);
  const env = { ...process.env, CARGO_TERM_QUIET: "true" };
  // In a process of its own, a build that fails does not end the server.
  const build = spawn(process.execPath, ["scripts/build.mjs", "--served"], {
    cwd: root,
    env,
    stdio: "inherit",
  });
  process.on("exit", () => build.kill());
  const [status] = await once(build, "exit");
  console.log(
    status === 0
      ? "The full build is ready. Reload the page to use it."
      : "The full build failed. The draft is still served.",
  );
}
