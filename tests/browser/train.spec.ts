import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { auditOnPhone } from "./audit";
import { button } from "./hands";
import { drawDigit, train } from "./visitor";

const view = (page: Page): Locator => page.locator("qr-train");
const figure = (page: Page, name: string): Locator => view(page).locator(`dt:text-is("${name}") + dd`);

async function set(page: Page, label: string, value: string): Promise<void> {
  await view(page).getByRole("textbox", { name: label, exact: true }).fill(value);
  await page.keyboard.press("Tab");
}

async function offer(
  page: Page,
  name: string,
  content: string | Buffer,
  by = "Choose files…",
): Promise<void> {
  if (!(await page.locator("qr-import").count())) await button(page, "Your own data…").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, by).click();
  await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

/** Three kinds of tree that differ in height, with an id and a column of sites. */
const TREES = `id;site;height;girth;kind\n${Array.from({ length: 90 }, (_, i) => {
  const kind = ["ash", "<b>birch</b>", "cedar"][i % 3];
  return `${i + 1};${i % 2 ? "north" : "south"};${10 * (i % 3)},${(i * 7) % 10};${(i * 13) % 17};${kind}\n`;
}).join("")}`;

test("trains a small model, reuses its features, and puts it on the pad", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("#view=train&qubits=8&samples=4000&epochs=8&rate=0.01");
  await expect(button(page, "Train")).toBeVisible();
  expect(fetched.filter((url) => url.includes("ubyte"))).toEqual([]);

  const accuracy = await train(page);
  expect(accuracy).toBeGreaterThan(0.88);
  await expect(figure(page, "Test accuracy")).toHaveText(`${(100 * accuracy).toFixed(2)}%`);
  await expect(view(page)).not.toContainText("reused");

  const grid = view(page).locator(".ground");
  const side = (await grid.boundingBox())?.width ?? 0;
  await grid.click({ position: { x: 0.95 * side, y: 0.45 * side } });
  await expect(view(page).getByRole("img", { name: "4 read as 9: 1", exact: true })).toBeVisible();

  await set(page, "Epochs", "3");
  await expect(view(page)).toContainText("Next run, 4,000 samples × 256 features");
  await train(page);
  await expect(view(page)).toContainText("The features were reused");
  await expect(figure(page, "Epochs")).toHaveText("3");
  await button(page, "Compare with controls").click();
  await expect(
    page.getByTestId("controls").getByRole("row", { name: "Linear model of the 784 pixels" }),
  ).toContainText(/8\d\.\d%/);
  await expect(page.getByTestId("verdict")).toContainText("classical random map");

  await set(page, "Epochs", "15");
  await set(page, "Samples", "10000");
  await train(page);
  await view(page).getByText("Compare with a control").click();
  const control = view(page).getByRole("button", { name: "ONN on 2N components" });
  await control.click();
  await expect(control).toHaveText(/: [78]\d\.\d\d%/);
  await expect(view(page).locator(".legend li")).toHaveCount(3);
  await auditOnPhone(page);

  const saved = page.waitForEvent("download");
  await button(page, "Download").click();
  expect(readFileSync(await (await saved).path(), "latin1")).toMatch(/qubits\\?":\s*8/);
  await button(page, "Use this model").click();
  await drawDigit(page, 0);
});

test("a large run lets the visitor draw, pauses and cancels", async ({ page }) => {
  await page.goto("#view=train&qubits=12&epochs=5000");
  await button(page, "Train").click();
  await expect(view(page)).toContainText(/This is a long run\. 60,000 samples × 4,096 features: about/);
  await button(page, "Start anyway").click();
  await expect(view(page)).toContainText(/Making the features.*about .* left/s);

  await page.getByRole("tab", { name: "Try" }).click();
  await drawDigit(page, 7);
  await page.getByRole("tab", { name: "Train" }).click();
  await button(page, "Pause").click();
  await expect(view(page)).toContainText("Paused.");
  await button(page, "Resume").click();
  await button(page, "Cancel").click();
  await expect(view(page)).toContainText("Cancelled.");
  await expect(button(page, "Train")).toBeFocused();
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2);
});

test("a table is previewed and trained on, and failures lose nothing", async ({ page }) => {
  await page.goto("#view=train&qubits=6");
  await offer(page, "trees.csv", TREES);
  const panel = page.locator("qr-import");
  await page.getByTestId("question").getByRole("button", { name: "kind" }).click();
  await panel.getByLabel("Learn from site").uncheck();
  await expect(panel).toContainText("72 training and 18 test rows of 2 numbers, in 3 classes");
  await expect(panel).toContainText("Left out as an id or index: “id”");
  await panel.getByLabel("Label column").selectOption("site");
  await expect(panel).toContainText("in 2 classes");
  await panel.getByLabel("Label column").selectOption("kind");
  await offer(page, "more.csv", "kind,girth,height\nash,3,0.5\n<b>birch</b>,4,10.5\n", "Add test data…");
  await expect(panel).toContainText("90 training and 2 test rows");
  await auditOnPhone(page);
  await button(page, "Use this data").click();
  expect(await train(page)).toBe(1);
  await view(page).getByLabel("True class").selectOption("<b>birch</b>");
  await view(page).getByRole("combobox", { name: "Read as" }).selectOption("<b>birch</b>");
  await expect(view(page).getByRole("cell", { name: "10.5" })).toBeVisible();

  await offer(page, "trees.csv", TREES.replace(";13;", ";"));
  await expect(panel.getByRole("alert")).toHaveText(/trees\.csv, line 3: the row has 4 values/);
  await expect(button(page, "Use this data")).toBeDisabled();
  await button(page, "Discard").click();
  await view(page).getByText("Further settings").click();
  await set(page, "Validation", "500");
  await expect(view(page).getByText("Further settings")).toContainText("1 changed");
  await button(page, "Train").click();
  await expect(view(page).getByRole("alert")).toContainText("validation must leave at least 2");
  await expect(figure(page, "Test accuracy")).toHaveText("100.00%");
  await expect(button(page, "Download")).toBeEnabled();
});

test("a device with little memory makes features again, and gets the same accuracy", async ({ page }) => {
  await page.goto("#view=train&task=fashion-mnist&qubits=9&periods=10&epochs=5&dropout=0.1&shots=500");
  const accuracy = await train(page);
  expect(accuracy).toBeGreaterThan(0.7);
  await expect(view(page)).not.toContainText("do not fit");
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.22 }));
  await page.reload();
  expect(await train(page)).toBe(accuracy);
  await expect(view(page)).toContainText("features of 12,000 samples do not fit");
  await expect(view(page).getByRole("img", { name: "Confusion matrix" })).toContainText("Ankle boot");
});

test("a download that fails is named, and can be tried again", async ({ page }) => {
  await page.route("**/t10k-labels*", (route) => route.fulfill({ body: "<html>" }), { times: 1 });
  await page.goto("#view=train&qubits=4&samples=200&epochs=1");
  await button(page, "Train").click();
  await expect(view(page).getByRole("alert")).toContainText("t10k-labels-idx1-ubyte.gz: it arrived damaged");
  expect(await train(page)).toBeGreaterThan(0.1);
});

test("a folder of pictures for each class is previewed and trained on", async ({ page }, info) => {
  await page.goto("#view=train&qubits=5&epochs=60&spread=1.5");
  for (const [name, turn] of Object.entries({ across: 0, down: 1.5 })) {
    mkdirSync(info.outputPath("lines", name), { recursive: true });
    for (let index = 0; index < 10; index++) {
      const png = await page.evaluate(
        (angle) => {
          const canvas = document.createElement("canvas");
          const context = canvas.getContext("2d");
          context?.translate(100, 20);
          context?.rotate(angle);
          context?.fillRect(0, 0, 100, 10);
          return canvas.toDataURL().replace(/.*,/, "");
        },
        turn + index / 50,
      );
      writeFileSync(info.outputPath("lines", name, `${index}.png`), png, "base64");
    }
  }
  await button(page, "Your own data…").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a folder…").click();
  await (await chooser).setFiles(info.outputPath("lines"));
  await expect(view(page)).toContainText("lines: 16 training and 4 test images of 28 × 28, in 2 classes");
  await expect(view(page).getByRole("img", { name: "An example: down" })).toBeVisible();
  await button(page, "Use this data").click();
  expect(await train(page)).toBe(1);
});

test("further settings follow the reservoir, and a bad edge list is refused by line", async ({ page }) => {
  await page.goto("#view=train&qubits=3&samples=300&epochs=9&rate=0.05");
  await view(page).getByText("Further settings").click();
  await expect(view(page).getByLabel("Edges")).toHaveCount(0);
  await view(page).getByLabel("Kind of reservoir").selectOption("edge-list");
  await expect(view(page).getByLabel("Periods")).toHaveCount(0);
  await set(page, "Edges", "0 1\n1 2\n2");
  await button(page, "Train").click();
  await expect(view(page).getByRole("alert")).toContainText("Line 3 of the edge list");
  await set(page, "Edges", "0 1\n1 2\n2 3");
  expect(await train(page)).toBeGreaterThan(0.2);
});

test("a unitary or Pauli terms in a file become the reservoir, with their qubits", async ({ page }) => {
  const known = JSON.parse(readFileSync("tests/fixtures/physics.json", "utf8"));
  await page.goto("#view=train&reservoir=unitary&qubits=5&samples=300&epochs=9&rate=0.05");
  await view(page).getByText("Further settings").click();
  const give = async (by: string, buffer: Buffer): Promise<void> => {
    const chooser = page.waitForEvent("filechooser");
    await button(page, by).click();
    await (await chooser).setFiles({ name: "mine", mimeType: "", buffer });
  };
  await give("Read the unitary from a file…", Buffer.from("1 0\n0 1"));
  await expect(page.getByRole("alert")).toContainText("write it with numpy.save");
  await give("Read the unitary from a file…", Buffer.from(known.unitaries[0].npy, "base64"));
  await expect(view(page).getByRole("textbox", { name: "Qubits N" })).toHaveValue("3");
  expect(await train(page)).toBeGreaterThan(0.2);

  await view(page).getByLabel("Kind of reservoir").selectOption("pauli");
  await give("Read the terms from a file…", Buffer.from("\ufeffXXII 1\r\nIIYZ 0.5", "utf16le"));
  await expect(view(page).getByRole("textbox", { name: "Qubits N" })).toHaveValue("4");
  expect(await train(page)).toBeGreaterThan(0.2);
});
