// The Train view as a visitor uses it: the time from the click, the peak memory, and the UI thread's tasks.

import { resident } from "../../scripts/browsers.mjs";

/**
 * Samples the tab's resident bytes until the function that it gives is called.
 * @param {import("../bench.mjs").Bench} bench
 */
export async function watchMemory(bench) {
  const session = await bench.browser.newBrowserCDPSession();
  const idle = await resident(session);
  let peak = idle;
  const meter = setInterval(async () => {
    const bytes = await resident(session).catch(() => 0);
    peak = Math.max(peak, bytes);
  }, 250);
  return () => {
    clearInterval(meter);
    return { idle, peak };
  };
}

/** @param {import("@playwright/test").Page} page */
export function train(page) {
  const run = page.getByRole("button", { name: "Train", exact: true }).evaluate(clickAndWatch);
  // A slow machine is asked before a long run.
  page
    .getByRole("button", { name: "Start anyway" })
    .click({ timeout: 0 })
    .catch(() => {});
  return run;
}

/**
 * Runs in the page: clicks Train and waits for the result.
 * @param {HTMLElement} button
 * @returns {Promise<{ seconds: number, accuracy: number, long: number[] }>}
 */
function clickAndWatch(button) {
  const [began, long] = [performance.now(), /** @type {number[]} */ ([])];
  const observer = new PerformanceObserver((list) =>
    long.push(...list.getEntries().map((task) => task.duration)),
  );
  observer.observe({ type: "longtask" });
  button.click();
  return new Promise((done) =>
    addEventListener("result", (/** @type {any} */ { detail }) =>
      done({ seconds: (performance.now() - began) / 1000, accuracy: detail.test_accuracy, long }),
    ),
  );
}

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  const reference = bench.reference();
  /** @type {[name: string, link: string, peers?: import("../bench.mjs").Peers][]} */
  const runs = [
    ["fast preset", "preset=fast", { "reference.py, its features alone": reference.features }],
    ["paper preset", "preset=paper", { "reference.py, its whole run": reference.whole }],
    ["fast preset, N = 12", "preset=fast&qubits=12"],
    ["best preset", "preset=best"],
    ["fast preset, N = 12, as a phone", "preset=fast&qubits=12"],
  ];
  for (const [name, link, peers] of runs) {
    const page = await bench.browser.newPage(
      name.endsWith("phone") ? { isMobile: true, hasTouch: true } : {},
    );
    await page.goto(`${bench.site}#view=train&${link}`);
    await page.getByRole("button", { name: "Train", exact: true }).waitFor();
    const memory = await watchMemory(bench);
    const { seconds, accuracy, long } = await train(page);
    const { idle, peak } = memory();
    bench.compare(`Click on Train to ${(100 * accuracy).toFixed(2)}%, ${name}`, seconds, peers);
    const [added, before] = [peak - idle, idle].map((bytes) => Math.round(bytes / 1e6));
    bench.note(`Peak memory of the run, ${name}`, `${added} MB, over the idle tab's ${before} MB`);
    bench.note(
      `UI tasks over 50 ms, ${name}`,
      long.length ? `${long.length}, up to ${Math.max(...long)} ms` : "none",
    );
    await page.close();
  }
}
