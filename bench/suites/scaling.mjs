// Ten times the samples, from a CSV file to a trained model at N = 8, through each interface.

import { join } from "node:path";
import { root, target } from "../../scripts/shell.mjs";
import { duration } from "../bench.mjs";
import { train, watchMemory } from "./train-view.mjs";

/** @typedef {import("../bench.mjs").Bench} Bench */
/** @typedef {(bench: Bench, path: string) => Promise<{ seconds: number, bytes: number }>} Interface */

/** @type {Record<string, Interface>} */
const INTERFACES = {
  async qrc(bench, path) {
    const command = [
      join(target, bench.profile, "qrc"),
      "train",
      "--preset=fast",
      "--qubits=8",
      "--data",
      path,
    ];
    return bench.python("peak.py", command).json;
  },

  async Node(bench, path) {
    const script = `import { readFileSync } from "node:fs";
      import { train } from "quantum-reservoir";
      await train([new File([readFileSync(process.argv[1])], "table.csv")], { settings: { qubits: 8 } });`;
    return bench.python("peak.py", [process.execPath, "--input-type=module", "-e", script, path]).json;
  },

  async page(bench, path) {
    const page = await bench.browser.newPage();
    /** @param {string} name */
    const click = (name) => page.getByRole("button", { name }).click();
    await page.goto(`${bench.site}#view=train&preset=fast&qubits=8`);
    await click("Your own data…");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click("Choose files…")]);
    const [memory, began] = [await watchMemory(bench), performance.now()];
    await chooser.setFiles(join(root, path));
    await click("Use this data");
    await train(page);
    const result = { seconds: (performance.now() - began) / 1000, bytes: memory().peak };
    await page.close();
    return result;
  },
};

/** @param {Bench} bench */
export default async function (bench) {
  for (const [name, measure] of Object.entries(INTERFACES)) {
    let last;
    for (const rows of [60, 600, 6000, 60_000, 600_000]) {
      const { seconds, bytes } = await measure(bench, bench.table(rows, 24, "csv"));
      const growth = last
        ? `: × ${(seconds / last.seconds).toFixed(1)} and × ${(bytes / last.bytes).toFixed(1)}`
        : "";
      bench.note(
        `${rows} samples, ${name}`,
        `${duration(seconds)} and ${Math.round(bytes / 1e6)} MB${growth}`,
      );
      last = { seconds, bytes };
    }
  }
}
