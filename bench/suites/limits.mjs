// What one core can do, and the share of it that each hot kernel reaches. A kernel's time is that of its
// whole stage, so the shares are low estimates.

import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { root, run, target } from "../../scripts/shell.mjs";
import { WASM_TARGET } from "../../scripts/toolchain.mjs";
import { wasmEnvironment } from "../../scripts/wasm.mjs";
import { MNIST } from "../bench.mjs";

/** Multiply-adds, or half the flops: a real number costs 2.5 for a pair of qubits, 2 for one and 3 for a phase. */
const STEPPING = (49 * 2 * 2048 * (5 * 2.5 + 2 + 3)) / 2;
/** Three real products in each of four sectors. */
const DENSE = 3 * 4 * 512 ** 2;
/** An epoch reads every 8-bit feature once, and multiplies it by ten weights. */
const FEATURES = 70_000 * 2048;

/** @returns {string} the module's path from the checkout */
function buildLoops() {
  run(
    "cargo",
    ["rustc", "--quiet", "-p", "limits", "--crate-type=cdylib", "--release"],
    wasmEnvironment("relaxed"),
  );
  mkdirSync(join(root, "target"), { recursive: true });
  copyFileSync(
    join(target, "wasm-relaxed", WASM_TARGET, "release", "limits.wasm"),
    join(root, "target", "limits.wasm"),
  );
  return "target/limits.wasm";
}

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const loops = buildLoops();
  /** @type {Record<string, (job: string, ...args: any[]) => any>} */
  const platforms = {
    native: (job, ...args) => bench.kernel(job, ...args),
    Chromium: (job, ...args) => bench.inPage("in-page.mjs", job, ...(job === "limits" ? [loops] : args)),
  };
  for (const [platform, measure] of Object.entries(platforms)) {
    const { floats, integers, bytes } = await measure("limits");
    bench.note(`Peak, f32, ${platform}`, `${(floats / 1e9).toFixed(1)} G multiply-adds/s`);
    bench.note(`Peak, 8 bits, ${platform}`, `${(integers / 1e9).toFixed(1)} G multiply-adds/s`);
    bench.note(`Reading memory, ${platform}`, `${(bytes / 1e9).toFixed(1)} GB/s`);

    /** @type {(name: string, share: number) => void} */
    const report = (name, share) => bench.note(`${name}, ${platform}`, `${Math.round(100 * share)}%`);
    /** @param {number} periods */
    const features = (periods) => measure("features", { periods, samples: 256 });
    report("Stepping the crystal, of the f32 peak", STEPPING / (await features(50)) / floats);
    report("Dense sectors, of the f32 peak", DENSE / (await features(1000)) / floats);
    const { epoch } = await measure("stages", { epochs: 100 }, MNIST);
    report("An ONN epoch, of the 8-bit peak", (10 * FEATURES) / epoch / integers);
    report("An ONN epoch, of memory's rate", FEATURES / epoch / bytes);
  }
}
