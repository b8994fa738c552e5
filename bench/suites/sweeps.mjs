// `qrc sweep` on all cores, against what reference.py would take over the same runs.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { target } from "../../scripts/shell.mjs";

const SWEEPS = [
  "--epochs=30 --vary=periods=1,10,100,1000",
  "--epochs=30 --vary=qubits=4,8 --seeds=3",
  "--epochs=40 --samples=7000 --qubits=9 --vary=rate=0.03,0.1,0.3 --vary=epsilon=0.02,0.2",
];

/** @param {import("../bench.mjs").Bench} bench */
export default function (bench) {
  const journal = join(target, "bench-runs.jsonl");
  for (const flags of SWEEPS) {
    rmSync(journal, { force: true });
    const { seconds } = bench.qrc(["sweep", ...flags.split(" "), "--journal", journal]);
    const peer = bench.python("peers/figures_peer.py", [journal]).json;
    bench.compare(`qrc sweep ${flags}`, seconds, { "reference.py, the same runs": peer });
  }
}
