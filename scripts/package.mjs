// Builds pkg/api/, the npm package's modules and types, from www/api. Its cores, models and data are the site's.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { variableOf } from "./assets.mjs";
import { root, run } from "./shell.mjs";

const out = join(root, "pkg", "api");

/** The way from there to the site. */
const SITE = "../../dist/";

/**
 * `import("FILE?packed")` gives the file as text. See www/api/packed.ts.
 * @type {(addresses: Record<string, string>) => import("vite").Plugin}
 */
const packed = (addresses) => ({
  name: "packed",
  enforce: "pre",
  resolveId: (id) => (id.startsWith(SITE) ? { id, external: true } : undefined),
  load(id) {
    const path = Object.keys(addresses).find((path) => id.endsWith(`/${path}?packed`));
    return path && `import "${SITE}${addresses[path]}"; export default ${variableOf(path)};`;
  },
});

/** @param {Record<string, string>} addresses where each asset is in dist/ */
export async function buildPackage(addresses) {
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [packed(addresses)],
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
