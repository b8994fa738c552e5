// npm start [-- --quick --port N --host]: builds the site and serves it. The full builds take minutes, so
// if they are out of date, a draft without whole-program optimisation is served until they are done.

import { constants, setPriority } from "node:os";
import { runAsync } from "./shell.mjs";
import { buildAll } from "./steps.mjs";
import { isBuilt } from "./wasm.mjs";

// Unlike a signal's default, exiting also ends the programs that were started.
process.on("SIGINT", () => process.exit(130));
process.on("SIGTERM", () => process.exit(143));

const isQuick = process.argv.includes("--quick");
const isDraft = !isQuick && !isBuilt();
await buildAll({ profile: isQuick ? "dev" : isDraft ? "web-draft" : undefined });

const flags = process.argv.slice(2).filter((flag) => flag !== "--quick");
runAsync(process.execPath, ["node_modules/vite/bin/vite.js", "preview", ...flags]).then(() => process.exit());

if (isDraft) {
  console.log("Serving a draft. The full build, which is smaller and faster, follows in a few minutes.");
  // The page comes first, and cargo's progress would push its address off the screen.
  setPriority(constants.priority.PRIORITY_LOW);
  process.env.CARGO_TERM_QUIET = "true";
  await buildAll({ isServed: true });
  console.log("The full build is ready. Reload the page to use it.");
}
