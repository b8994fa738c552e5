// The steps of a build, in their order.

import { rmSync } from "node:fs";
import { installPackages } from "./toolchain.mjs";
import { buildWasm } from "./wasm.mjs";

// Unlike a signal's default, exiting also ends the programs that were started.
process.on("SIGINT", () => process.exit(130));
process.on("SIGTERM", () => process.exit(143));

/**
 * @param {object} options
 * @param {import("./wasm.mjs").Profile} [options.profile] one build to make in place of the three full ones
 * @param {boolean} [options.isServed] whether an open page may still need the last build's assets
 */
export async function buildAll({ profile, isServed = false }) {
  await Promise.all([installPackages(), buildWasm(profile)]);
  // Imported late, as they need the packages.
  const { buildSite, oldAssets } = await import("./site.mjs");
  const { buildPackage } = await import("./package.mjs");
  const addresses = await buildSite();
  await buildPackage(addresses);

  if (!isServed) for (const folder of oldAssets(addresses)) rmSync(folder, { recursive: true, force: true });
}
