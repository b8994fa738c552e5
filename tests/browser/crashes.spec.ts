// Every kind of worker is replaced when it dies, and what the visitor made survives.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { button, openFile, savedText } from "./hands";
import { drawDigit, openTab, setSetting, train } from "./visitor";
import { doomWorkers, exhaustWorkers, killWorkers, trapWorkers } from "./workers";

test.use({ reducedMotion: "reduce" });

test.afterEach(({ page }) => expect(page.getByRole("alert")).toHaveCount(0));

test("the session, its pool and the inference worker", async ({ page }) => {
  await page.goto("./#view=train&qubits=5&samples=600&validation=300&epochs=4&rate=0.05");
  const accuracy = await train(page);
  const model = await savedText(page, "Download");

  await doomWorkers(page, Number.POSITIVE_INFINITY);
  await setSetting(page, "periods", 40);
  await button(page, "Train").click();
  await expect(page.getByRole("alert")).toContainText("A worker crashed");
  expect(await savedText(page, "Download")).toBe(model);

  await doomWorkers(page, 1);
  await setSetting(page, "periods", 50);
  expect(await train(page)).toBe(accuracy);
  await button(page, "Use this model").click();
  await drawDigit(page, 1);

  await openTab(page, "Train");
  await expect.poll(() => page.workers().length).toBe(2);
  const before = page.workers();
  await exhaustWorkers(page);
  // This needs more room than the session has ever had.
  for (const [name, value] of Object.entries({ qubits: 12, samples: 40_000, periods: 1 })) {
    await setSetting(page, name, value);
  }
  expect(await train(page)).toBeGreaterThan(0.5);
  expect(before.filter((worker) => !page.workers().includes(worker))).not.toEqual([]);

  await openTab(page, "Try");
  await expect(page.getByTestId("prediction")).toHaveText("1");
  await expect.poll(() => page.workers().length).toBe(2);
  for (const harm of [trapWorkers, killWorkers]) {
    await harm(page);
    await drawDigit(page, 1);
    await expect(page.getByText("each of 5 qubits")).toBeVisible();
  }
});

test("the importer", async ({ page }) => {
  await page.goto("./#view=train");
  await button(page, "Your own data…").click();
  await doomWorkers(page, 1);
  await openFile(page, "Choose files…", Buffer.from(`size,age,class\n${"1,2,a\n3,5,b\n".repeat(10)}`));
  await expect(page.getByText("16 training and 4 test rows")).toBeVisible();
});

test("Explore's network, picture and trajectory", async ({ page }) => {
  await page.goto("./#view=explore&qubits=4&epsilon=0&periods=4");
  await expect(page.getByTestId("verdict")).toContainText("scale-free");
  await expect(page.getByText("Coupled qubits, J = 0.06").first()).toBeVisible();
  const edges = await savedText(page, "Save edges CSV");
  await killWorkers(page);
  expect(await savedText(page, "Save edges CSV")).toBe(edges);
  expect((await savedText(page, "Save SVG")).match(/<path /g)).toHaveLength(8);

  await trapWorkers(page);
  await page.getByRole("slider", { name: "Qubits N" }).fill("3");
  await expect(page.getByTestId("figures")).toContainText("8 nodes");
  await expect(page.getByText("at most 1 bit")).toBeVisible();
});

test("a sweep's session and journal", async ({ page }) => {
  await page.goto("./#view=paper&figure=sweep&reservoir=pixels&samples=100&validation=100&vary=epochs=1,2");
  const finish = async (): Promise<string> => {
    await button(page, "Run the sweep").click();
    await expect(page.getByText("Your runs are finished.")).toBeVisible();
    return savedText(page, "Save CSV");
  };
  await expect(page.getByText("2 runs", { exact: true })).toBeVisible();
  await doomWorkers(page, 1);
  const points = await finish();
  expect(points.trim().split("\n")).toHaveLength(3);
  await expect.poll(() => page.workers().length).toBe(2);
  await trapWorkers(page);
  // The journal's next worker traps while it reads the journal, which must not pass for a damaged one.
  await doomWorkers(page, 1);
  await button(page, "Save CSV").click();
  await expect(page.getByRole("alert")).toContainText("A worker crashed");
  expect(await finish()).toBe(points);
});

test("Teach", async ({ page }) => {
  await page.goto("./#view=teach");
  await button(page, "Use ready-made shapes").click();
  const guess = page.getByTestId("teach-prediction");
  await expect(guess).toHaveText("Triangle");
  await killWorkers(page);
  await button(page, "Clear").click();
  await expect(guess).toHaveText("");
  await page.getByTestId("teach-pad").click();
  await expect(guess).not.toHaveText("");
  await trapWorkers(page);
  await button(page, "Add to Star").click();
  await expect(page.getByText("Learnt 10 drawings")).toBeVisible();
});

test("Hardware's counts", async ({ page }) => {
  await page.goto("./#view=hardware&model=paper");
  await openFile(page, "Open counts", readFileSync("tests/fixtures/hardware/aer-result.json"));
  await expect(page.getByTestId("counts-label")).toHaveText("7");
  for (const [harm, entry, label] of [
    [trapWorkers, "2", "2"],
    [killWorkers, "1", "7"],
  ] as const) {
    await harm(page);
    await page.getByRole("spinbutton", { name: "Entry" }).fill(entry);
    await expect(page.getByTestId("counts-label")).toHaveText(label);
  }
});
