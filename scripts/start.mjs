// npm start [-- --quick --port N --host]: builds the site and serves it.

import { run } from "./shell.mjs";

await import("./build.mjs");
run("npx", ["vite", "preview", ...process.argv.slice(2).filter((flag) => flag !== "--quick")]);
