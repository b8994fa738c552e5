// `qrc data` on files as users bring them, at a usual size and ten times that: the whole process, on one thread.

import { join } from "node:path";
import { root, target } from "../../scripts/shell.mjs";

/** @type {[kind: string, what: string, usual: number, extension: string][]} */
const FILES = [
  ["mixed", "rows of CSV with categories, dates and quotes", 30_000, ".csv"],
  ["matrix", "rows of one NPY array with its labels", 20_000, ".npy"],
  ["photos", "photos of 640 × 480", 20, ""],
];

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const qrc = join(target, bench.profile, "qrc");
  for (const [kind, what, usual, extension] of FILES) {
    const [small, large] = [usual, 10 * usual].map((count) => {
      const path = join(root, "target", "files", `${kind}-${count}${extension}`);
      const peers = bench.peer("files", kind, count, path);
      const ours = bench.python("peak.py", [qrc, "data", "--data", path], { threads: 1 }).json;
      bench.compare(`${count} ${what}`, ours.seconds, peers);
      return ours;
    });
    const growth = (/** @type {string} */ key) => `× ${(large[key] / small[key]).toFixed(1)}`;
    bench.note("Their growth in time and in memory", `${growth("seconds")} and ${growth("bytes")}`);
  }
}
