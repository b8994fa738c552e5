// From nothing to the first prediction, through each interface. Each figure is the best of five.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ask, fail, target } from "../../scripts/shell.mjs";

// biome-ignore format: one stroke
export const SEVEN = [[[25, 22], [73, 20], [58, 52], [46, 85]]];

/** @param {() => number | Promise<number>} measure */
async function best(measure) {
  const times = [];
  while (times.length < 5) times.push(await measure());
  return Math.min(...times);
}

function inNode() {
  const script = `const began = performance.now();
    const { loadModel } = await import("quantum-reservoir");
    (await loadModel()).classify({ strokes: ${JSON.stringify(SEVEN)} });
    console.log((performance.now() - began) / 1000);`;
  return Number(
    ask(process.execPath, ["--input-type=module", "-e", script]) ?? fail("The package did not load."),
  );
}

/** @param {import("../bench.mjs").Bench} bench */
async function inPage(bench) {
  const page = await bench.browser.newPage();
  await page.addInitScript(() => {
    const predicted = new Promise((done) =>
      addEventListener("prediction", () => done(performance.now()), true),
    );
    Object.assign(window, { predicted });
  });
  await page.goto(bench.site, { waitUntil: "commit" });
  await page.getByRole("button", { name: "Sample 3" }).dispatchEvent("click");
  const milliseconds = await page.evaluate("predicted");
  await page.close();
  return Number(milliseconds) / 1000;
}

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const tfjs = await best(() => bench.inPage("peers/browser.mjs", "startUp"));
  bench.compare("The page, from a local server", await best(() => inPage(bench)), { "TensorFlow.js": tfjs });
  bench.compare(`The package, in Node ${process.versions.node}`, await best(inNode));

  const drawing = join(target, "seven.json");
  writeFileSync(drawing, JSON.stringify([{ strokes: SEVEN }]));
  const python = await best(() => bench.python("peers/start_peer.py").seconds);
  const ours = await best(() => bench.qrc(["classify", drawing]).seconds);
  bench.compare("qrc classify", ours, { "Python, importing NumPy": python });
}
