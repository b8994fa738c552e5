// The steps of a build, in their order.

import { rmSync } from "node:fs";
import { installPackages } from "./toolchain.mjs";
import { buildWasm } from "./wasm.mjs";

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

  const old = oldAssets(addresses);
  const removeOld = () => {
    for (const folder of old) rmSync(folder, { recursive: true, force: true });
  };
  if (isServed) process.on("exit", removeOld);
  else removeOld();
}
