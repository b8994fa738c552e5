// npm run build [-- --quick]: pkg/, then dist/.

import { installPackages } from "./toolchain.mjs";
import { buildWasm } from "./wasm.mjs";

installPackages();
buildWasm(process.argv.includes("--quick"));
// Imported late, as it needs the packages.
await (await import("./site.mjs")).buildSite();
