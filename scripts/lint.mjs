// npm run lint: formatting, clippy for both targets, the web linter and the type checker.

import { run } from "./shell.mjs";
import { installPackages, nativeRust } from "./toolchain.mjs";
import { wasmEnvironment } from "./wasm.mjs";

installPackages();
run("cargo", ["fmt", "--all", "--check"], nativeRust());
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-Dwarnings"], nativeRust());
run(
  "cargo",
  ["clippy", "--locked", "--lib", "--no-default-features", "--features=lab", "--", "-Dwarnings"],
  wasmEnvironment("simd"),
);
run("npx", ["biome", "ci", "--error-on-warnings"]);
run("npx", ["tsc"]);
