// The browsers that tests and benchmarks drive.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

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

/**
 * The resident bytes of Chromium's largest renderer process, which holds the page and all its workers.
 * @param {import("@playwright/test").CDPSession} session with the browser
 */
export async function resident(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", ids.join(",")]);
  return 1024 * Math.max(...stdout.trim().split(/\s+/).map(Number));
}
