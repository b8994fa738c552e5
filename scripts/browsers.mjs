// The browsers that tests and benchmarks drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * The first of `names` that is on the PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function onPath(names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The system's Chromium, or the one that `CHROMIUM` names. Without either, Playwright brings its own. */
export const chromium = () =>
  process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);

/** The system's Firefox, or the one that `FIREFOX` names. */
export const firefox = () => process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
