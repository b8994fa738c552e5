// npm run build [-- --quick]: the WebAssembly in pkg/, the site in dist/, the npm package in pkg/api/.

import { buildAll } from "./steps.mjs";

await buildAll({
  profile: process.argv.includes("--quick") ? "dev" : undefined,
  isServed: process.argv.includes("--served"),
});
