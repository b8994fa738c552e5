// Drawing and training in the other two browser engines, where they are installed.

import { expect, test } from "@playwright/test";
import { firefox, onPath } from "../../scripts/browsers.mjs";
import { DIGITS, drawAndTrain, SMALL_RUN } from "./visitor";
import { withWebKit } from "./webdriver";

test("Firefox draws and trains", async ({ playwright, baseURL }) => {
  test.skip(!firefox(), "Firefox is not installed");
  // This channel drives a stock Firefox, over WebDriver BiDi.
  const browser = await playwright.firefox.launch({ channel: "moz-firefox", executablePath: firefox() });
  try {
    const page = await browser.newPage();
    await page.goto(`${baseURL}#${SMALL_RUN}`);
    await drawAndTrain(page);
  } finally {
    await browser.close();
  }
});

/** Defines `all`, every element in every shadow root, and `named`, the visible one with a role and text. */
const FINDERS = `
  const within = (root) => [...root.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot ? within(e.shadowRoot) : [])]);
  const all = within(document).filter((e) => e.getClientRects().length);
  const named = (role, text) => all.find((e) => (e.role ?? e.localName) === role && e.textContent.trim() === text);
  const marked = (id) => all.find((e) => e.dataset.testid === id);`;

test("WebKitGTK draws and trains", async ({ baseURL }) => {
  test.skip(!onPath(["WebKitWebDriver"]) || !onPath(["xvfb-run"]), "WebKitGTK's driver is not installed");
  await withWebKit(async (send) => {
    const run = <T>(code: string) =>
      send<T>("execute/sync", { script: `${FINDERS} return ${code}`, args: [] });
    const until = (code: string) => expect.poll(() => run(`Boolean(${code})`), { message: code }).toBe(true);
    await send("url", { url: `${baseURL}#${SMALL_RUN}` });
    await until('marked("drawing-pad")');
    const pad = await run<DOMRect>(
      '(marked("drawing-pad").scrollIntoView(), marked("drawing-pad").getBoundingClientRect().toJSON())',
    );
    const [first, ...rest] = DIGITS[7][0].map(([x, y]) => ({
      type: "pointerMove",
      x: Math.round(pad.x + x * pad.width),
      y: Math.round(pad.y + y * pad.height),
      duration: 50,
    }));
    const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
    await send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    await until('marked("prediction")?.textContent === "7"');

    await run('addEventListener("result", (event) => { window.result = event.detail })');
    await run('named("tab", "Train").click()');
    await until('named("button", "Train")');
    await run('named("button", "Train").click()');
    await until("window.result?.test_accuracy > 0.5");
  });
});
