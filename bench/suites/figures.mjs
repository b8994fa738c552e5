// All of `qrc figures`, which takes many minutes.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const folder = mkdtempSync(join(tmpdir(), "qrc-figures-"));
  try {
    const ids = bench.profile === "release" ? [] : ["4b"];
    const { seconds } = bench.qrc(["figures", ...ids, "--out", folder]);
    const peer = bench.python("peers/figures_peer.py", [join(folder, "runs.jsonl")]).json;
    bench.compare(["qrc figures", ...ids].join(" "), seconds, { "reference.py, the same runs": peer });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
