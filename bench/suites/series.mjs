// A reservoir with memory: the time of a step beside tuned NumPy, and the Signals view.

/** @param {import("../bench.mjs").Bench} bench */
export default async function (bench) {
  for (const [qubits, samples] of /** @type {const} */ ([
    [4, 2000],
    [6, 1000],
    [8, 100],
  ])) {
    const peers = { NumPy: bench.peer("series", "step", qubits, 4 * samples) };
    for (const periods of [1, 3, 50]) {
      const name = `A step, N = ${qubits}, ${periods} period${periods > 1 ? "s" : ""} a read`;
      const settings = { qubits, periods, samples, epsilon: 0.1, coupling: 0.2 };
      bench.compare(`${name}, native`, bench.kernel("series", settings), peers);
      bench.compare(`${name}, Chromium`, await bench.inPage("in-page.mjs", "series", settings), peers);
    }
  }

  for (const scene of ["echo", "butterfly"]) {
    const page = await bench.browser.newPage({ viewport: { width: 1280, height: 800 } });
    const began = performance.now();
    await page.goto(`${bench.site}#view=signals&scene=${scene}`);
    await page
      .getByText(/Memory capacity|It is fed/)
      .first()
      .waitFor();
    bench.compare(`Signals, ${scene}: from opening to the first picture`, (performance.now() - began) / 1000);
    const watching = page.evaluate(watchFrames, 4000);
    if (scene === "butterfly") await page.getByRole("button", { name: "Cut the input" }).click();
    for (const epsilon of scene === "echo" ? ["0.1", "0.3"] : [])
      await page.getByRole("slider", { name: "Pulse error" }).fill(epsilon);
    const { rate, long } = await watching;
    bench.note("Its frames a second, and its tasks over 50 ms", `${rate.toFixed(0)}, ${long}`);
    await page.close();
  }
}

/** @param {number} milliseconds */
async function watchFrames(milliseconds) {
  let [frames, long] = [0, 0];
  new PerformanceObserver((list) => {
    long += list.getEntries().length;
  }).observe({ type: "longtask" });
  for (const began = performance.now(); performance.now() - began < milliseconds; frames++)
    await new Promise(requestAnimationFrame);
  return { rate: (1000 * frames) / milliseconds, long };
}
