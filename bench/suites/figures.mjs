// All of `qrc figures`, which takes many minutes. Its results stay in target/figures.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { target } from "../../scripts/shell.mjs";

/** @param {import("../bench.mjs").Bench} bench */
export default function (bench) {
  const [folder, ids] = [join(target, "figures"), bench.profile === "release" ? [] : ["4b"]];
  rmSync(folder, { recursive: true, force: true });
  const { seconds } = bench.qrc(["figures", ...ids, "--out", folder]);
  const peer = bench.python("peers/figures_peer.py", [join(folder, "runs.jsonl")]).json;
  bench.compare(["qrc figures", ...ids].join(" "), seconds, { "reference.py, the same runs": peer });
}
