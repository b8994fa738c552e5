// `qrc train` on all cores, from the start of the process to its end.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const reference = bench.reference();
  /** @type {[flags: string, peers?: import("../bench.mjs").Peers][]} */
  const runs = [
    ["--preset paper", { "reference.py, its whole run": reference.whole }],
    ["--preset fast", { "reference.py, its features alone": reference.features }],
    ["--preset fast --samples 6000"],
  ];
  for (const [flags, peers] of runs) {
    const { json, seconds } = bench.qrc(["train", ...flags.split(" ")]);
    bench.compare(`qrc train ${flags}, to ${(100 * json.test_accuracy).toFixed(2)}%`, seconds, peers);
  }
}
