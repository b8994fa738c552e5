// Links, the Share dialog and the page that saves itself.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { pageWith, test } from "./host";
import { drawDigit, openTab } from "./visitor";

test.use({ reducedMotion: "reduce" });

const selected = (page: Page) => page.getByRole("tab", { selected: true });
const box = (page: Page, name: string) =>
  page.locator(`qr-train qr-setting[name=${name}]`).getByRole("textbox");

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

/** The paper's model with the class 7 renamed. */
function renamedModel(): Buffer {
  const file = readFileSync("assets/models/paper.safetensors");
  const end = 8 + file.readUint32LE(0);
  const text = file.subarray(8, end).toString().replace('\\"7\\"', `\\"${MARKUP}\\"`);
  const header = Buffer.from(text + " ".repeat(7 - ((Buffer.byteLength(text) + 7) % 8)));
  const length = Buffer.alloc(8);
  length.writeUint32LE(header.length);
  return Buffer.concat([length, header, file.subarray(end)]);
}

test("the page saves itself with its model and state, and the copy saves itself", async ({
  page,
  context,
}, info) => {
  type App = HTMLElement & {
    useModel(file: Uint8Array): Promise<void>;
    store: { model: { bytes: Uint8Array } };
  };
  const app = page.locator("quantum-reservoir[page]");
  const model = renamedModel().toString("base64");
  await page.goto(`./#seed=42&theme=dark&hide=${encodeURIComponent(MARKUP)}`);
  await drawDigit(page, 7);
  await app.evaluate(
    (element: App, text) => element.useModel(Uint8Array.from(atob(text), (c) => c.charCodeAt(0))),
    model,
  );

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
    const opened = await app.evaluate((element: App) =>
      btoa(Array.from(element.store.model.bytes, (byte) => String.fromCharCode(byte)).join("")),
    );
    expect(opened === model).toBe(true);
    await openTab(page, "Train");
    await expect(box(page, "seed")).toHaveValue("42");
    await openTab(page, "Try");
  }
});
