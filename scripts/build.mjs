// npm run build [-- --quick]: the WebAssembly in pkg/, the site in dist/, the npm package in pkg/api/.

import { installPackages } from "./toolchain.mjs";
import { buildWasm } from "./wasm.mjs";

installPackages();
buildWasm(process.argv.includes("--quick"));
// Imported late, as they need the packages.
await (await import("./site.mjs")).buildSite();
await (await import("./package.mjs")).buildPackage();
