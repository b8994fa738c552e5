// The network: building it, and the Explore view under a dragged slider and a moving hand.

/** @typedef {import("../bench.mjs").Bench} Bench */
/** @typedef {import("@playwright/test").Page} Page */

/** @param {Bench} bench */
export default async function (bench) {
  /** @param {number} qubits */
  const scipy = (qubits) => bench.python("peers/network_peer.py", [`${qubits}`]).json;
  const oracle = scipy(11);
  const ready = await inView(bench, "qubits=10", timeToEleven);
  bench.compare("N = 11 network, slider to picture, Chromium", ready, { SciPy: oracle });
  bench.compare("N = 11 network and its fit, native", bench.qrc(["network"]).seconds, { SciPy: oracle });
  for (const qubits of [8, 9]) {
    const { seconds } = bench.qrc(["network", `--qubits=${qubits}`]);
    bench.compare(`N = ${qubits} network and its fit, native`, seconds, { SciPy: scipy(qubits) });
  }

  const rate = await inView(bench, "qubits=8", drag);
  bench.note("New networks painted while ε is dragged, N = 8", `${rate.toFixed(0)} a second`);
  bench.note(
    "Panning and zooming 2,048 nodes and 50,882 edges",
    await inView(bench, `qubits=11&zone-centre=${Math.PI / 2}`, roam),
  );

  for (const [name, changes] of Object.entries({ "N = 12": {}, "N = 12 with disorder": { disorder: 1 } })) {
    const { seconds, bytes } = await bench.inPage("network-in-page.mjs", "build", { qubits: 12, ...changes });
    bench.compare(`${name}, Chromium`, seconds);
    bench.note(`${name}, memory`, `${Math.round(bytes / 1e6)} MB`);
  }
}

/**
 * Runs `measure` on the whole view, once it has come to rest.
 * @template T
 * @param {Bench} bench
 * @param {string} options
 * @param {(page: Page) => Promise<T>} measure
 */
async function inView(bench, options, measure) {
  const page = await bench.browser.newPage({ viewport: { width: 1280, height: 900 } });
  try {
    page.setDefaultTimeout(120_000);
    await page.goto(`${bench.site}#view=explore&${options}`);
    await page.getByTestId("branch").waitFor();
    await page.locator("qr-network-picture:not([moving])").waitFor();
    return await measure(page);
  } finally {
    await page.close();
  }
}

/**
 * Moves a slider through `values`, one a frame.
 * @param {Page} page
 * @param {string} name
 * @param {number[]} values
 * @returns {Promise<number[]>} the seconds from the first move at which a new network was painted
 */
async function slide(page, name, values) {
  const picture = await page.locator("qr-network-picture").elementHandle();
  return page.getByRole("slider", { name }).evaluate(
    async (slider, { picture, values }) => {
      const [began, times] = [performance.now(), /** @type {number[]} */ ([])];
      picture?.addEventListener("painted", (event) => {
        if (/** @type {CustomEvent} */ (event).detail.fresh) times.push((performance.now() - began) / 1000);
      });
      for (const value of values) {
        Object.assign(slider, { value }).dispatchEvent(new Event("input", { bubbles: true, composed: true }));
        await new Promise(requestAnimationFrame);
      }
      while (times.length === 0) await new Promise(requestAnimationFrame);
      return times;
    },
    { picture, values },
  );
}

/** @param {Page} page */
async function timeToEleven(page) {
  return Math.min(...(await slide(page, "Qubits N", [11])));
}

/** @param {Page} page */
async function drag(page) {
  const times = await slide(
    page,
    "Pulse error ε",
    Array.from({ length: 150 }, (_, step) => step / 1000),
  );
  return times.length / Math.max(...times);
}

/** @param {Page} page */
async function roam(page) {
  const tasks = await page.evaluateHandle(() => {
    const long = /** @type {number[]} */ ([]);
    const observer = new PerformanceObserver((list) =>
      long.push(...list.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: "longtask" });
    return long;
  });
  await page.getByRole("application").click();
  for (const wheel of [-200, -200, -200, 200, -200, 200, 200]) {
    await page.mouse.wheel(0, wheel);
    await page.mouse.move(300, 450, { steps: 10 });
    await page.mouse.down();
    await page.mouse.move(600, 600, { steps: 20 });
    await page.mouse.up();
  }
  return `${(await tasks.jsonValue()).length} UI tasks over 50 ms`;
}
