// What a suite gets: our three interfaces, the peers' runtimes, and a table to report in.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { chromium as playwright } from "@playwright/test";
import { preview } from "vite";
import { chromium } from "../scripts/browsers.mjs";
import { root, target } from "../scripts/shell.mjs";
import { pythonWith } from "../scripts/toolchain.mjs";

/** @typedef {{ threads?: number }} Threads all cores unless given */

/** @typedef {Record<string, number>} Peers each one's seconds for the same work */

const PYTHON_PEERS = ["numpy", "scipy", "pandas", "pillow", "scikit-learn", "qulacs", "reservoirpy"];

export const MNIST = ["train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1"].map(
  (name) => `assets/mnist/${name}-ubyte.gz`,
);

export class Bench {
  /** @type {{ name: string, peer: string, ratio: number }[]} */
  margins = [];
  /** @type {string | undefined} */
  interpreter;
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
      logLevel: "error",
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
   * What one of the jobs in `bench/kernels.rs` measures natively.
   * @param {string} name
   * @param {object} [settings]
   * @param {string[]} [paths]
   */
  kernel(name, settings = {}, paths = []) {
    const program = join(target, this.profile, "examples", "kernels");
    return timed(program, [name, JSON.stringify(settings), ...paths]).json;
  }

  /**
   * The path, from the checkout, of a table that is made once and kept.
   * @param {number} rows
   * @param {number} columns
   * @param {"csv" | "npz"} format
   */
  table(rows, columns, format) {
    const path = join(root, "target", "tables", `${rows}x${columns}.${format}`);
    mkdirSync(join(path, ".."), { recursive: true });
    if (!existsSync(path)) this.python("make_table.py", [`${rows}`, `${columns}`, path]);
    return relative(root, path);
  }

  /**
   * Runs a script in `bench/` that prints one JSON value. It can import `reference`.
   * @param {string} script
   * @param {string[]} [args]
   * @param {Threads} [options]
   */
  python(script, args = [], options = {}) {
    this.interpreter ??= pythonWith(PYTHON_PEERS);
    return timed(this.interpreter, [join(root, "bench", script), ...args], options);
  }

  /**
   * What a job of a script in `bench/peers` measures on one thread.
   * @param {string} script its name before `_peer.py`
   * @param {(string | number)[]} args
   */
  peer(script, ...args) {
    return this.python(`peers/${script}_peer.py`, args.map(String), { threads: 1 }).json;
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
   * Prints a time of ours beside the fastest peer's, if there is one.
   * @param {string} name
   * @param {number} seconds
   * @param {Peers} [peers]
   */
  compare(name, seconds, peers = {}) {
    const [peer, theirs] = Object.entries(peers).sort((a, b) => a[1] - b[1])[0] ?? [];
    if (!peer || !theirs) return this.note(name, duration(seconds));
    this.margins.push({ name, peer, ratio: theirs / seconds });
    console.log(
      `| ${name} | ${duration(seconds)} | ${peer} | ${duration(theirs)} | ${(theirs / seconds).toFixed(2)} |`,
    );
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
    OMP_NUM_THREADS: count,
    QULACS_NUM_THREADS: count,
    PYTHONPATH: join(root, "bench"),
    RAYON_NUM_THREADS: count,
    OPENBLAS_NUM_THREADS: count,
  };
  const began = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr}`);
  return { json: JSON.parse(stdout), seconds };
}

/** @param {number} seconds */
export function duration(seconds) {
  const [scale, unit] = seconds < 1e-3 ? [1e6, "µs"] : seconds < 1 ? [1e3, "ms"] : [1, "s"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}
