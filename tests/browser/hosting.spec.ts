// Drawing and training wherever a teacher may put the page.

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { assets } from "../../scripts/assets.mjs";
import { buildSite } from "../../scripts/site.mjs";
import { VIEWS } from "../../www/state/views";
import { pageWith, type Site, test } from "./host";
import { drawAndTrain, drawDigit, openTab, SMALL_RUN } from "./visitor";

test.use({ reducedMotion: "reduce" });

test("the single file works from file:// with the network off", async ({ page, context }) => {
  expect(statSync("dist/quantum-reservoir.html").size).toBeLessThanOrEqual(6.5e6);
  await context.setOffline(true);
  await page.goto(`${pathToFileURL("dist/quantum-reservoir.html")}#${SMALL_RUN}`);
  await drawAndTrain(page);
  await openTab(page, "Train");
  await expect(
    page
      .locator("qr-train")
      .getByText(/MNIST sample/)
      .first(),
  ).toBeAttached();
});

test("the single file holds both full cores, byte for byte", async ({ page }) => {
  await page.goto(pathToFileURL("dist/quantum-reservoir.html").href);
  for (const core of ["core-simd.wasm", "core-relaxed.wasm"]) {
    const digest = await page.evaluate(`QuantumReservoir.asset("${core}")
      .then((bytes) => crypto.subtle.digest("SHA-256", bytes)).then((digest) => [...new Uint8Array(digest)])`);
    expect(digest).toEqual([
      ...createHash("sha256")
        .update(readFileSync(`pkg/${core}`))
        .digest(),
    ]);
  }
});

// A quick build fails this, as it has no light core.
test("the first prediction waits for at most 700 KB, gzipped", async ({ page, host }) => {
  // The offline copy is fetched while the page already runs, and no prediction waits for it.
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  const { url, requests } = await host();
  await page.goto(url);
  await drawDigit(page, 7);
  const sizes = requests.map((path) => gzipSync(readFileSync(`dist${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(700_000);
});

test("without the second script Try works, and another view can be tried again", async ({ page, host }) => {
  const site: Site = { fault: (path) => (path.endsWith("later.js") ? 503 : undefined) };
  await page.goto((await host(site)).url);
  await drawDigit(page, 7);
  await openTab(page, "Train");
  await expect(page.getByRole("alert")).toContainText("the rest of the page");
  site.fault = undefined;
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("button", { name: "Train", exact: true }).last()).toBeVisible();
  await expect(page.locator("qr-train qr-setting").first()).toBeAttached();
});

test("dist/index.html works from file:// too", async ({ page }) => {
  await page.goto(pathToFileURL("dist/index.html").href);
  await drawDigit(page, 7);
});

test("a sandboxed iframe works without CORS, and reports its height", async ({ page, host }) => {
  const app = await host();
  const course = pageWith(`
    <iframe sandbox="allow-scripts" width="1200" src="${app.url}#${SMALL_RUN}"></iframe>
    <script>
      onmessage = ({ data }) => {
        if (data.type === "height") document.querySelector("iframe").height = data.height;
        if (data.type === "prediction") document.title = data.detail.label;
      };
    </script>`);
  await page.goto((await host({ pages: { "/index.html": course } })).url);
  const frame = page.frameLocator("iframe");
  await drawAndTrain(page, frame);
  await expect(page).toHaveTitle("1");
  const slack = () => frame.locator("body").evaluate((body) => Math.abs(innerHeight - body.offsetHeight));
  await expect.poll(slack).toBeLessThanOrEqual(1);
});

test("a sub-path with wrong MIME types works, and asks nobody else", async ({ page, host }) => {
  const { url } = await host({ at: "/course/week-3/", wrongTypes: true });
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${url}#${SMALL_RUN}`);
  await expect(page.getByText("28×28").first()).toBeVisible();
  await drawAndTrain(page);
  expect(asked.filter((address) => address.startsWith("http") && !address.startsWith(url))).toEqual([]);
});

test("every view works under the documented CSP", async ({ page, host }) => {
  const policy =
    readFileSync("docs/embedding.md", "utf8").match(/^Content-Security-Policy: (.*)$/m)?.[1] ?? "";
  expect(policy).toMatch(/^default-src 'none'(?!.*'unsafe-)/);
  const violations: string[] = [];
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && violations.push(message.text()),
  );
  await page.goto(`${(await host({ headers: { "content-security-policy": policy } })).url}#${SMALL_RUN}`);
  await drawAndTrain(page);
  for (const view of VIEWS) await openTab(page, view);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.locator("dialog .panel h2").first()).toBeAttached();
  expect(violations).toEqual([]);
});

test("the script works from another origin without CORS, even if included twice", async ({ page, host }) => {
  const script = `<script src="${(await host()).url}quantum-reservoir.js" defer></script>`;
  const course = pageWith(
    `${script}${script}<quantum-reservoir ${SMALL_RUN.replaceAll("&", " ")}></quantum-reservoir>`,
  );
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto((await host({ pages: { "/index.html": course } })).url);
  await drawAndTrain(page);
  expect(errors).toEqual([]);
});

test("one visit is enough to work offline, and fetches nothing twice", async ({ page, context, host }) => {
  const { url, requests, stop } = await host({ at: "/qr/" });
  await page.goto(`${url}#${SMALL_RUN}`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  // The rest of the offline copy comes after these.
  const names = requests
    .slice(0, 6)
    .map((path) => path.replace(/.*\//, "").replace(/.*(\.wasm|\.safetensors)\.js/, "$1"));
  expect(names.sort()).toEqual([
    ".safetensors",
    ".wasm",
    "index.html",
    "later.js",
    "quantum-reservoir.js",
    "service-worker.js",
  ]);
  await drawAndTrain(page);
  const files = requests.filter((path) => path.includes("/assets/"));
  expect(files).toEqual([...new Set(files)]);
  stop();
  await context.setOffline(true);
  await page.reload();
  await drawAndTrain(page);
});

test("a new release replaces the old one whole", async ({ page, host }) => {
  const files: [string, Buffer][] = assets().filter(([path]) => /^(core-|models\/)/.test(path));
  // An empty custom section makes another build of the same core.
  const changed = (path: string, bytes: Buffer) =>
    path.endsWith(".wasm") ? Buffer.concat([bytes, Buffer.of(0, 1, 0)]) : bytes;
  await buildSite(
    "test-results/release",
    files.map(([path, bytes]) => [path, changed(path, bytes)]),
  );
  const kept = () =>
    page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0] ?? "");
      return (await cache.keys()).map(({ url }) => url).filter((url) => /\.wasm|\.js\?/.test(url));
    });

  const site: Site = {};
  const { url, stop } = await host(site);
  await page.goto(url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect.poll(kept).toHaveLength(3);
  const old = await kept();
  site.folder = "test-results/release";
  await page.reload();
  await expect
    .poll(async () => (await kept()).map((address) => old.includes(address)))
    .toEqual([false, false, false]);
  stop();
  await page.reload();
  await drawDigit(page, 7);
});

for (const [need, removal] of [
  ["WebAssembly with SIMD", "WebAssembly.validate = () => false"],
  ["web workers", "delete window.Worker"],
]) {
  test(`without ${need}, the page says so`, async ({ page }) => {
    await page.addInitScript(removal);
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText(`needs ${need}`);
  });
}

for (const [policy, missing] of [
  ["script-src 'self'; worker-src blob:", "'wasm-unsafe-eval'"],
  ["script-src 'self' 'wasm-unsafe-eval'", "worker-src blob:"],
]) {
  test(`a CSP without ${missing} is named as the cause`, async ({ page, host }) => {
    await page.goto((await host({ headers: { "content-security-policy": policy } })).url);
    await expect(page.getByRole("alert")).toContainText(missing);
  });
}

test("a failed download is named, and can be tried again", async ({ page }) => {
  await page.route("**/*.safetensors.js", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("503");
  await page.getByRole("button", { name: "Try again" }).click();
  await drawDigit(page, 1);
});
