// Builds dist/ from www/, pkg/ and assets/.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root } from "./shell.mjs";

export async function buildSite() {
  await build({ root });
  cpSync(join(root, "index.html"), join(root, "dist", "index.html"));
  cpSync(join(root, "assets"), join(root, "dist", "assets"), { recursive: true });
  for (const name of ["core-simd.wasm", "core-relaxed.wasm"]) {
    cpSync(join(root, "pkg", name), join(root, "dist", "assets", name));
  }
}
