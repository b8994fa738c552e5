// Links, the Share dialog and the page that saves itself.

import { pathToFileURL } from "node:url";
import { expect, type Page, type Route } from "@playwright/test";
import type { Field } from "../../pkg/core.js";
import type { QuantumReservoir } from "../../www/app/element";
import { Dice } from "./dice";
import { button, drawStrokes, savedText, sharedLink } from "./hands";
import { pageWith, test } from "./host";
import { settingBox as box, drawDigit, openTab, trainAndUse } from "./visitor";

test.use({ reducedMotion: "reduce" });

const selected = (page: Page) => page.getByRole("tab", { selected: true });

test("a link of version 1 opens its drawing and settings, and starts no work", async ({ page }) => {
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto("./#view=train&qubits=8&seed=42&drawing=QDi7M5SFdto&v=1");
  await expect(box(page, "qubits")).toHaveValue("8");
  await expect(box(page, "seed")).toHaveValue("42");
  await openTab(page, "Try");
  await expect(page.getByTestId("prediction")).toHaveText("7");
  expect(asked.filter((address) => address.includes("mnist"))).toEqual([]);
});

test("the address follows the visitor, and Back and Forward retrace the steps", async ({ page }) => {
  await page.goto("./");
  await drawDigit(page, 4);
  await expect(page).toHaveURL(/drawing=[\w-]+\.[\w-]+/);
  await openTab(page, "Train");
  const before = await box(page, "qubits").inputValue();
  await box(page, "qubits").fill("6");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/view=train&qubits=6/);
  await page.goBack();
  await expect(box(page, "qubits")).toHaveValue(before);
  await page.goBack();
  await expect(selected(page)).toHaveText("Try");
  await page.reload();
  await expect(page.getByTestId("prediction")).toHaveText("4");
  await page.goForward();
  await page.goForward();
  await expect(box(page, "qubits")).toHaveValue("6");
});

test("a tab chosen while a link loads stays chosen, and the address follows it", async ({ page }) => {
  await page.goto("./");
  await expect(selected(page)).toHaveText("Try");
  const held = new Promise<Route>((hold) => page.context().route("**/paper.safetensors.js", hold));
  await page.goto("./#view=train&model=paper");
  const download = await held;
  await openTab(page, "Teach");
  await download.continue();
  await expect(page).toHaveURL(/view=teach&model=paper/);
});

test("any state comes back from its link", async ({ page }) => {
  await page.goto("./#view=paper&figure=claims");
  await expect(selected(page)).toHaveText("Paper");
  const app = page.locator("quantum-reservoir");
  const { fields, presets } = await app.evaluate(({ store }: QuantumReservoir) => store.catalogue);
  const dice = new Dice();
  const some = <T>(most: number, make: () => T): T[] => Array.from({ length: 1 + dice.below(most) }, make);
  const text = () => some(12, () => dice.pick([..."a1 ,&=#%+\n\"'<ε🙂"])).join("");
  const value = ({ domain }: Field) => {
    if (domain.kind === "text") return text();
    if (domain.kind === "choice") return dice.pick(domain.options);
    const real = domain.min + dice.pick([0, 1, dice.share()]) * (domain.max - domain.min);
    return Math.min(domain.kind === "whole" ? Math.round(real) : real, domain.max);
  };
  const settings = (scope = "") =>
    Object.fromEntries(
      some(8, () => dice.pick(fields)).map((f) => [scope + f.name.replaceAll("_", "-"), value(f)]),
    );
  for (let trial = 0; trial < 5; trial++) {
    const values = {
      view: "paper",
      model: "best",
      theme: dice.pick(["light", "dark"]),
      preset: dice.pick(presets.filter(([name]) => name !== "fast"))[0],
      ...settings(),
      ...settings("explore-"),
      ...settings("sweep-"),
      ...settings("crystal.explore-"),
      drawing: some(3, () => some(9, () => [dice.below(256), dice.below(256)])),
      hide: some(2, () => dice.pick(["prose", "front-end", "share"])),
      lock: some(2, () => dice.pick(["settings", "qubits"])),
      figure: "claims",
      vary: text(),
      "zone-centre": -dice.share(),
      strobe: true,
      seeds: 2 + dice.below(9),
    };
    const before = page.url();
    await app.evaluate(({ store }: QuantumReservoir, values) => store.commit(values), values);
    await page.waitForURL((url) => url.href !== before);
    const link = page.url();
    const now = () => app.evaluate(({ store }: QuantumReservoir) => store.values);
    await page.goto("./#view=paper&figure=claims&v=1");
    await expect.poll(now).not.toHaveProperty("drawing");
    await page.goto(link);
    await expect.poll(now).toEqual(values);
  }
});

test("what is changed in Explore stays there, and a link's settings reach every view", async ({ page }) => {
  await page.goto("./#view=explore&qubits=4&hide=dynamics");
  const epsilon = page.getByRole("slider", { name: "Pulse error ε" });
  await epsilon.fill("0");
  await expect(page).toHaveURL(/qubits=4&explore-epsilon=0&/);
  await page.reload();
  await expect(page.getByTestId("figures")).toContainText("16 nodes 8 edges");
  await openTab(page, "Train");
  await expect(box(page, "qubits")).toHaveValue("4");
  await expect(epsilon).toHaveValue("0.03");
  await page.locator("quantum-reservoir").evaluate((app) => app.setAttribute("epsilon", "0.1"));
  await openTab(page, "Explore");
  await expect(epsilon).toHaveValue("0.1");
});

test("a bad link keeps what is good and says what it ignored", async ({ page }) => {
  await page.goto(
    "./#view=<b>x&qubits=99&Front-End=%E0%A4%A&colour=red&drawing=AAAAA&preset=no&__proto__=1&SEED=5",
  );
  const notice = page.getByRole("status").filter({ hasText: "Ignored" });
  for (const name of ["view", "qubits", "front-end", "colour", "drawing", "preset", "proto"]) {
    await expect(notice).toContainText(name);
  }
  await expect(notice).toContainText("a whole number from 2 to 12");
  await drawDigit(page, 1);
  await openTab(page, "Train");
  await expect(box(page, "seed")).toHaveValue("5");
});

test("the Share dialog previews its choices, and its snippets work when pasted", async ({ page, host }) => {
  await page.goto("./#qubits=8");
  await drawDigit(page, 7);
  await page.getByRole("button", { name: "Share" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByTestId("prediction")).toHaveText("7");
  await dialog.getByRole("checkbox", { name: "Tabs" }).uncheck();
  await dialog.getByRole("combobox", { name: "Qubits N" }).selectOption("locked");
  await expect(dialog.locator("[role=tab]")).toHaveCount(0);
  const text = dialog.getByRole("textbox", { name: "Text to copy" });
  await expect(text).toHaveValue(/#qubits=8&drawing=.+&hide=nav&lock=qubits/);
  const snippets: string[] = [];
  for (const name of ["Iframe", "Element"]) {
    await dialog.getByRole("button", { name }).click();
    snippets.push(await text.inputValue());
  }
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Share" })).toBeFocused();

  await page.goto((await host({ pages: { "/index.html": pageWith(snippets.join("")) } })).url);
  await expect(page.frameLocator("iframe").getByTestId("prediction")).toHaveText("7");
  await page.locator("quantum-reservoir").scrollIntoViewIfNeeded();
  await expect(page.getByTestId("prediction")).toHaveText("7");
});

const MARKUP = "</script><b>";

/** Pictures of upright bars, in the class `MARKUP`, and of level ones, as rows of pixels. */
const BARS = Array.from({ length: 40 }, (_, row) => {
  const across = (pixel: number): number => (row % 2 ? pixel % 28 : Math.floor(pixel / 28));
  const pixels = Array.from({ length: 784 }, (_, pixel) =>
    Math.abs(across(pixel) - 12 - (row % 5)) < 2 ? 255 - row : 0,
  );
  return [row % 2 ? MARKUP : "level", ...pixels].join();
}).join("\n");

test("the page saves itself with its model and state, and the copy saves itself", async ({
  page,
  context,
}, info) => {
  const modelBytes = () =>
    page.locator("quantum-reservoir[page]").evaluate((app: QuantumReservoir) => app.store.model.bytes.join());
  await page.goto(`./#view=train&qubits=4&rate=0.1&seed=42&theme=dark&vary=${encodeURIComponent(MARKUP)}`);
  await page.getByRole("button", { name: "Your own data" }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await choosing).setFiles({ name: "bars.csv", mimeType: "text/csv", buffer: Buffer.from(BARS) });
  await page.getByRole("button", { name: "Use this data" }).click();
  await trainAndUse(page);
  await drawStrokes(page, [
    [
      [0.5, 0.2],
      [0.5, 0.8],
    ],
  ]);
  await expect(page.getByTestId("prediction")).toHaveText(MARKUP);
  const model = await modelBytes();

  for (const generation of ["first", "second"]) {
    await page.getByRole("button", { name: "Share" }).click();
    await page.getByRole("button", { name: "File", exact: true }).click();
    const saving = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save the page" }).click();
    const path = info.outputPath(`${generation}.html`);
    await (await saving).saveAs(path);
    await context.setOffline(true);
    await page.goto(pathToFileURL(path).href);
    await expect(page.getByTestId("prediction")).toHaveText(MARKUP);
    await expect(page.locator("b")).toHaveCount(0);
    await expect(page.locator(".app")).toHaveCSS("color-scheme", "dark");
    expect((await modelBytes()) === model).toBe(true);
    await openTab(page, "Train");
    await expect(box(page, "seed")).toHaveValue("42");
    await openTab(page, "Try");
  }
});

test("a lesson's link has its set-up, period and drawing but not the answers, and Back turns its pages", async ({
  page,
  browser,
}) => {
  await page.goto("./#view=lessons&lesson=qubits");
  await button(page, "Clear").click();
  await drawDigit(page, 7);
  await page.getByRole("button", { name: "Next:" }).click();
  await button(page, "Faulty pulses").click();
  await page.getByRole("slider", { name: "Moment" }).fill("20");
  await page.getByRole("radio").first().check();
  const link = await sharedLink(page);
  await page.getByRole("button", { name: "Next:" }).click();
  await page.goBack();
  await expect(page.getByRole("radio").first()).toBeChecked();

  const student = await browser.newPage();
  await student.goto(link);
  await expect(button(student, "Faulty pulses")).toHaveAttribute("aria-pressed", "true");
  await expect(student.getByTestId("moment")).toHaveText("Period 20");
  await expect(student.getByRole("radio", { checked: true })).toHaveCount(0);
  await student.getByRole("button", { name: "From image to qubits" }).click();
  await expect(student.getByTestId("prediction")).toHaveText("7");
  await student.close();
});

test("a name in hide or lock that nothing has is reported", async ({ page }) => {
  await page.goto("./#view=train&hide=qbits,seed&lock=epocs");
  await expect(page.getByRole("status").filter({ hasText: "Ignored" })).toContainText(
    /hide=qbits.*lock=epocs/,
  );
  await expect(box(page, "seed")).toHaveCount(0);
});

test("“Copied.” goes when the text changes", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  await page.goto("./");
  await button(page, "Share").click();
  await button(page, "Copy").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await page.getByRole("combobox", { name: "All settings" }).selectOption("locked");
  await expect(page.getByText("Copied.")).toHaveCount(0);
});

test("in a tall, sandboxed iframe, Share opens in sight and a batch can be saved", async ({
  page,
  host,
  baseURL,
}) => {
  const iframe = `<iframe sandbox="allow-scripts allow-downloads" width="1200" height="4000" src="${baseURL}#view=hardware&model=paper&digits=2"></iframe>`;
  await page.goto((await host({ pages: { "/index.html": pageWith(iframe) } })).url);
  const frame = page.frameLocator("iframe").locator("body");
  await button(frame, "Share").click();
  const dialog = await frame.getByRole("dialog").boundingBox();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect((dialog?.y ?? 0) + (dialog?.height ?? 1e6)).toBeLessThan(720);
  await button(frame, "Close").click();
  expect(JSON.parse(await savedText(frame, "Save a batch")).circuits).toHaveLength(2);
});
