// Drawing freely, and passing files to and from the page.

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";

export const button = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });

/** Draws strokes, given in a unit square, with the mouse. */
export async function drawStrokes(
  page: Page,
  strokes: [number, number][][],
  pad: Locator = page.getByTestId("drawing-pad"),
): Promise<void> {
  await pad.scrollIntoViewIfNeeded();
  const box = await pad.boundingBox();
  if (!box) throw new Error("the pad is not on show");
  for (const stroke of strokes) {
    for (const [index, [x, y]] of stroke.entries()) {
      await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
      if (index === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }
}

/** Presses the button `name` and picks a file that holds `buffer`. */
export async function openFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles({ name: "chosen", mimeType: "application/octet-stream", buffer });
}

/** Presses the button `name` and gives the path of what it downloads. */
export async function savedFile(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}

export const savedText = async (page: Page, name: string): Promise<string> =>
  readFileSync(await savedFile(page, name), "utf8");
