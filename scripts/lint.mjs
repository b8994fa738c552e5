// npm run lint: formatting, clippy for both targets, and the linters and type checkers of the web and Python.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pyo3, python } from "./python.mjs";
import { root, run } from "./shell.mjs";
import { installPackages, nativeRust } from "./toolchain.mjs";
import { wasmEnvironment } from "./wasm.mjs";

await installPackages();
run("cargo", ["fmt", "--all", "--check"], nativeRust());
// `cargo fmt` does not see the modules that the list of reservoirs declares.
const reservoirs = readdirSync(join(root, "src/reservoir"), { recursive: true, encoding: "utf8" });
const sources = reservoirs.filter((name) => name.endsWith(".rs")).map((name) => `src/reservoir/${name}`);
run("cargo", ["fmt", "--check", "--", ...sources], nativeRust());
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-Dwarnings"], {
  ...nativeRust(),
  ...pyo3,
});
run(
  "cargo",
  ["clippy", "--locked", "--lib", "--no-default-features", "--features=lab", "--", "-Dwarnings"],
  wasmEnvironment("relaxed"),
);
run("npx", ["biome", "ci", "--error-on-warnings"]);
run("npx", ["tsc"]);

const interpreter = python();
run(interpreter, ["-m", "ruff", "format", "--check"]);
run(interpreter, ["-m", "ruff", "check"]);
run(interpreter, ["-m", "mypy"]);
