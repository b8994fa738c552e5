// What a suite gets: our three interfaces, the peers' runtimes, and a table to report in.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { chromium as playwright } from "@playwright/test";
import { preview } from "vite";
import { chromium } from "../scripts/browsers.mjs";
import { root, target } from "../scripts/shell.mjs";
import { pythonWith } from "../scripts/toolchain.mjs";

/** @typedef {{ threads?: number }} Threads all cores unless given */

export class Bench {
  /** @type {any} */
  referenceTimes;

  /**
   * @param {string} profile cargo's output folder
   * @param {import("vite").PreviewServer} server serves the checkout
   * @param {import("@playwright/test").Browser} browser
   */
  constructor(profile, server, browser) {
    this.profile = profile;
    this.server = server;
    this.browser = browser;
    /** The checkout's URL. */
    this.files = server.resolvedUrls?.local[0] ?? "";
    /** The built page's URL. */
    this.site = `${this.files}dist/index.html`;
  }

  /** @param {string} profile */
  static async open(profile) {
    const server = await preview({
      root,
      configFile: false,
      logLevel: "error",
      appType: "mpa",
      build: { outDir: "." },
    });
    return new Bench(profile, server, await playwright.launch({ executablePath: chromium() }));
  }

  async close() {
    await this.browser.close();
    await this.server.close();
  }

  /**
   * Calls an export of a module in `bench/` in a new tab. `bench/in-page.mjs` loads the core for it.
   * @param {string} module its path from `bench/`
   * @param {string} name
   * @param {unknown[]} args
   * @returns {Promise<any>}
   */
  async inPage(module, name, ...args) {
    const page = await this.browser.newPage();
    try {
      await page.goto(`${this.files}bench/blank.html`);
      const call = { url: `${this.files}bench/${module}`, name, args };
      return await page.evaluate(async ({ url, name, args }) => (await import(url))[name](...args), call);
    } finally {
      await page.close();
    }
  }

  /**
   * Runs `qrc … --json`.
   * @param {string[]} args
   * @param {Threads} [options]
   */
  qrc(args, options) {
    return timed(join(target, this.profile, "qrc"), [...args, "--json"], options);
  }

  /**
   * The seconds that one of the kernels in `bench/kernels.rs` takes natively.
   * @param {string} name
   * @param {object} settings
   * @returns {number}
   */
  kernel(name, settings) {
    return timed(join(target, this.profile, "examples", "kernels"), [name, JSON.stringify(settings)]).json
      .seconds;
  }

  /**
   * Runs a script in `bench/` that prints one JSON value. It can import `reference`.
   * @param {string} script
   * @param {string[]} [args]
   * @param {Threads} [options]
   */
  python(script, args = [], options = {}) {
    return timed(pythonWith(["numpy", "scipy"]), [join(root, "bench", script), ...args], options);
  }

  /**
   * The seconds that `reference.py` takes on all cores, to its features and to its end. It runs once.
   * @returns {{ features: number, whole: number }}
   */
  reference() {
    this.referenceTimes ??= this.python("peers/numpy_peer.py", ["run"]).json;
    return this.referenceTimes;
  }

  /**
   * Prints a time of ours, beside a peer's time for the same work if there is one.
   * @param {string} name
   * @param {number} seconds
   * @param {string} [peer]
   * @param {number} [peerSeconds]
   */
  compare(name, seconds, peer, peerSeconds) {
    const versus = peerSeconds
      ? `${peer} | ${duration(peerSeconds)} | ${(peerSeconds / seconds).toFixed(2)}`
      : " | | ";
    console.log(`| ${name} | ${duration(seconds)} | ${versus} |`);
  }

  /**
   * Prints a figure that is not a time.
   * @param {string} name
   * @param {string} figure
   */
  note(name, figure) {
    console.log(`| ${name} | ${figure} | | | |`);
  }
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Threads} [options]
 * @returns {{ json: any, seconds: number }} what it printed, and how long the whole process took
 */
function timed(program, args, { threads } = {}) {
  // A pinned OpenBLAS kernel would slow NumPy, and flatter us.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const count = threads?.toString();
  const env = {
    ...inherited,
    PYTHONPATH: join(root, "bench"),
    RAYON_NUM_THREADS: count,
    OPENBLAS_NUM_THREADS: count,
  };
  const began = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr}`);
  return { json: JSON.parse(stdout), seconds };
}

/** @param {number} seconds */
function duration(seconds) {
  const [scale, unit] = seconds < 1e-3 ? [1e6, "µs"] : seconds < 1 ? [1e3, "ms"] : [1, "s"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}
