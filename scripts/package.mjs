// Builds pkg/api/, the npm package's modules and types, from www/api, pkg/ and assets/.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root, run } from "./shell.mjs";
import { pack } from "./site.mjs";

const out = join(root, "pkg", "api");

/**
 * `import("FILE?packed")` gives the file as text. See www/api/packed.ts.
 * @type {import("vite").Plugin}
 */
const packed = {
  name: "packed",
  enforce: "pre",
  load(id) {
    const [path = "", query] = id.split("?");
    return query === "packed" ? `export default "${pack(path, readFileSync(path))}"` : undefined;
  },
};

export async function buildPackage() {
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [packed],
    build: {
      outDir: out,
      target: "es2022",
      minify: false,
      reportCompressedSize: false,
      lib: { entry: ["www/api/index.ts", "www/api/mnist.ts"], formats: ["es"] },
    },
  });

  run("npx", ["tsc", "--project", "www/api"]);
  // Only the core's plain types are public. Its classes, which follow them, would need the DOM's types.
  const [types] = readFileSync(join(root, "pkg", "core.d.ts"), "utf8").split(/^export class /m);
  mkdirSync(join(out, "types", "pkg"), { recursive: true });
  writeFileSync(join(out, "types", "pkg", "core.d.ts"), types ?? "");
}
