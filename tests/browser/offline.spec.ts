// A host or a network that fails.

import { expect, type Page } from "@playwright/test";
import { SHIPPED_MODELS } from "../../www/core/models";
import { pageWith, type Site, test } from "./host";
import { drawDigit, openTab, SMALL_RUN } from "./visitor";

test.use({ reducedMotion: "reduce" });

const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).first().click();

async function kept(page: Page, pattern: RegExp): Promise<string[]> {
  const addresses = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0] ?? "");
    return (await cache.keys()).map(({ url }) => url);
  });
  return addresses.filter((address) => pattern.test(address));
}

/** A visit in which nothing is touched. Timers stand still, so what is kept does not depend on its length. */
async function glanceAt(page: Page, url: string): Promise<void> {
  await page.addInitScript(() => {
    if (!location.hash) Object.assign(window, { setTimeout: () => 0 });
  });
  await page.goto(url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect.poll(() => kept(page, /\.(wasm|safetensors)\.js$/)).toHaveLength(2 + SHIPPED_MODELS.length);
  await page.goto("about:blank");
}

test("after a glance at the page, Explore and lesson 1 work offline", async ({ page, context, host }) => {
  const { url, stop } = await host();
  await glanceAt(page, url);
  stop();
  await context.setOffline(true);
  await page.goto(`${url}#view=lessons&explore-qubits=5`);
  await expect(page.getByTestId("prediction")).toHaveText("3");
  await openTab(page, "Explore");
  await expect(page.getByTestId("figures")).toContainText("largest degree");
});

for (const fault of [503, "silent", "half"] as const) {
  test(`the kept copy replaces a failing host: ${fault}`, async ({ page, host }) => {
    const site: Site = {};
    const { url } = await host(site);
    await glanceAt(page, url);
    site.fault = () => fault;
    await page.goto(`${url}#view=try`);
    await drawDigit(page, 7);
  });
}

for (const [link, file, shown] of [
  ["view=explore&qubits=5", /core-(simd|relaxed)/, "largest degree"],
  ["view=lessons&lesson=crystal", /core-(simd|relaxed)/, "Free qubits, J = 0"],
  ["view=lessons&lesson=qubits", /paper\.safetensors/, "in 11 qubits"],
] as const) {
  test(`${link} can try a failed download again`, async ({ page, host }) => {
    const site: Site = { fault: (path) => (file.test(path) ? 503 : undefined) };
    await page.goto(`${(await host(site)).url}#${link}`);
    await expect(page.getByRole("alert").first()).toContainText("503");
    site.fault = undefined;
    await press(page, "Try again");
    await expect(page.getByText(shown).first()).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

const isImages = (path: string): boolean => path.includes("t10k-images");

test("a stalled download starts again, then says so, and can be retried", async ({ page, host }) => {
  const site: Site = { fault: (path) => (isImages(path) ? "half" : undefined) };
  const { url } = await host(site);
  // As the page makes them: the browser may send one request twice.
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.clock.install();
  await page.goto(`${url}#view=train&${SMALL_RUN}`);
  await press(page, "Train");
  // The clock may jump only once the sound files have arrived.
  await expect.poll(() => kept(page, /mnist/)).toHaveLength(3);
  await expect(async () => {
    await page.clock.fastForward(5000);
    expect(await page.getByRole("alert").allInnerTexts()).toEqual([
      expect.stringContaining("stopped answering"),
    ]);
  }).toPass({ intervals: [300] });
  expect(requests.filter(isImages)).toHaveLength(2);
  site.fault = undefined;
  await press(page, "Train");
  await expect(page.getByRole("button", { name: "Use this model" })).toBeVisible();
});

test("on another site, Cancel and Train get past a stalled download", async ({ page, host }) => {
  const site: Site = { fault: (path) => (isImages(path) ? "silent" : undefined) };
  const { url, requests } = await host(site);
  const course = pageWith(`<script src="${url}quantum-reservoir.js"></script>
    <quantum-reservoir view="train" ${SMALL_RUN.replaceAll("&", " ")}></quantum-reservoir>`);
  await page.clock.install();
  await page.goto((await host({ pages: { "/index.html": course } })).url);
  await press(page, "Train");
  await expect.poll(() => requests.some(isImages)).toBe(true);
  await page.clock.fastForward(5000);
  await press(page, "Cancel");
  await expect(page.getByText("Cancelled.")).toBeVisible();
  site.fault = undefined;
  await page.getByRole("button", { name: "Train", exact: true }).press("Enter");
  await expect(page.getByRole("button", { name: "Use this model" })).toBeVisible();
});
