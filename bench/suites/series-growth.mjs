// A task and a forecast on ten times the steps, on one thread. Each figure of ours is a whole process.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { target } from "../../scripts/shell.mjs";

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  /** @type {(name: string, command: string[], peers?: Record<string, number>) => void} */
  const measure = (name, command, peers) => {
    const { seconds, bytes } = bench.python("peak.py", command, { threads: 1 }).json;
    bench.compare(`${name} (${Math.round(bytes / 1e6)} MB)`, seconds, peers);
  };
  const qrc = join(target, bench.profile, "qrc");

  for (const steps of [3000, 30_000, 300_000]) {
    const command = [
      qrc,
      "series",
      "--task=parity",
      "--periods=3",
      "--vary=seed=0",
      `--training-steps=${steps}`,
    ];
    // NumPy holds every state, which would take gigabytes at the last length.
    const peers = steps <= 30_000 ? { NumPy: bench.peer("series", "task", steps) } : undefined;
    measure(`One fit of 6 qubits to ${steps} steps, qrc`, command, peers);
  }

  const script = `import { readFileSync } from "node:fs";
    import { forecast } from "quantum-reservoir";
    await forecast(new File([readFileSync(process.argv[1])], "hours.csv"), { horizon: 12 });`;
  for (const rows of [200, 2000, 20_000, 200_000]) {
    const path = hourlyTable(rows);
    const peer = bench.python("peers/series_peer.py", ["forecast", path], { threads: 1 });
    const peers = { "reservoirpy, one network": peer.seconds };
    bench.compare(`One network's backtests on ${rows} rows, reservoirpy without its start-up`, peer.json);
    measure(`A forecast from ${rows} rows, qrc`, [qrc, "forecast", "--horizon=12", "--data", path], peers);
    measure(`A forecast from ${rows} rows, Node`, [
      process.execPath,
      "--input-type=module",
      "-e",
      script,
      path,
    ]);
  }
}

/**
 * Writes a series with a daily and a weekly season and scatter, and gives its path.
 * @param {number} rows
 */
function hourlyTable(rows) {
  const lines = Array.from({ length: rows }, (_, hour) => {
    const seasons = 3 * Math.sin((2 * Math.PI * hour) / 24) + Math.sin((2 * Math.PI * hour) / 168);
    return `${new Date(3.6e6 * hour).toISOString().slice(0, 16)},${(20 + seasons + Math.sin(hour ** 2)).toFixed(3)}`;
  });
  const path = join(target, "tables", `${rows}-hours.csv`);
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, ["time,load", ...lines].join("\n"));
  return path;
}
