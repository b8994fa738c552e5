// How long `qrc` takes to refuse the bad files of tests/robust/corpus.rs, under its cap of 2 GB. Linux only.

import { ask, fail } from "../../scripts/shell.mjs";
import { nativeRust } from "../../scripts/toolchain.mjs";

/** @param {import("../bench.mjs").Bench} bench */
export default function (bench) {
  const test = [
    "test",
    "--locked",
    `--profile=${bench.profile === "release" ? "release" : "dev"}`,
    "--test=robust",
  ];
  const log = ask("cargo", [...test, "corpus", "--", "--nocapture", "--test-threads=1"], nativeRust());
  const lines = [...(log ?? fail("The corpus test failed.")).matchAll(/Refused in (\S+) s: (.*)/g)];
  const refusals = lines.map(([, seconds, what]) => ({ seconds: Number(seconds), what }));
  bench.note("Bad files refused", `${refusals.length}`);
  for (const { seconds, what } of refusals.sort((a, b) => b.seconds - a.seconds).slice(0, 5)) {
    bench.compare(`Among the slowest: ${what}`, seconds);
  }
}
