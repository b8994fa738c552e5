// npm run bench [-- SUITE… --no-build --quick]: our figures beside the peers', all from one run.
// `--quick` uses the development builds, whose figures are only a guide.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { fail, run } from "../scripts/shell.mjs";
import { nativeRust } from "../scripts/toolchain.mjs";

const { values: flags, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, "no-build": { type: "boolean" } },
  allowPositionals: true,
});
const known = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(".mjs", ""));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) fail(`There is no suite called ${unknown}. There are: ${known.join(", ")}.`);

if (!flags["no-build"]) {
  await import("../scripts/build.mjs");
  run(
    "cargo",
    ["build", "--locked", "--bins", "--examples", ...(flags.quick ? [] : ["--release"])],
    nativeRust(),
  );
}

// Imported late, as it needs the packages.
const { Bench } = await import("./bench.mjs");
const bench = await Bench.open(flags.quick ? "debug" : "release");
console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Chromium ${bench.browser.version()}`);
try {
  for (const name of positionals.length ? positionals : known) {
    console.log(
      `\n## ${name}\n\n| case | ours | peer | peer's figure | times faster |\n|---|--:|---|--:|--:|`,
    );
    await (await import(`./suites/${name}.mjs`)).default(bench);
  }
  console.log("\n## The thinnest margins\n");
  for (const { name, peer, ratio } of bench.margins.sort((a, b) => a.ratio - b.ratio).slice(0, 10)) {
    console.log(`- ${ratio.toFixed(2)} × ${peer}: ${name}`);
  }
} finally {
  await bench.close();
}
