// One network in a fresh module, so that its memory is that network's peak.

import { loadCore } from "./in-page.mjs";

/** @param {import("./in-page.mjs").Changes} changes */
export async function build(changes) {
  const core = await loadCore();
  const began = performance.now();
  new core.Network(core.checkSettings(changes), { zone_centre: 0, draws: 1 }).free();
  const seconds = (performance.now() - began) / 1000;
  return { seconds, bytes: (await core.default({ module_or_path: "" })).memory.buffer.byteLength };
}
