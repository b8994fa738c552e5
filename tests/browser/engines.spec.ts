// Drawing and training in the other two browser engines, where they are installed.

import { expect, test } from "@playwright/test";
import { firefox, onPath } from "../../scripts/browsers.mjs";
import { DIGITS, SMALL_RUN } from "./visitor";
import { withFirefox, withWebKit } from "./webdriver";

/** Defines `all`, every element in every shadow root, and `named`, the visible one with a role and text. */
const FINDERS = `
  const within = (root) => [...root.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot ? within(e.shadowRoot) : [])]);
  const all = within(document).filter((e) => e.getClientRects().length);
  const named = (role, text) => all.find((e) => (e.role ?? e.localName) === role && e.textContent.trim() === text);
  const marked = (id) => all.find((e) => e.dataset.testid === id);`;

const ENGINES = [
  ["Firefox", firefox(), withFirefox],
  ["WebKitGTK", onPath(["WebKitWebDriver"]) && onPath(["xvfb-run"]), withWebKit],
] as const;

for (const [name, installed, drive] of ENGINES) {
  test(`${name} draws and trains`, async ({ baseURL }) => {
    test.skip(!installed, `${name} is not installed`);
    await drive(async (send) => {
      const run = <T>(code: string) =>
        send<T>("ExecuteScript", { script: `${FINDERS} return ${code}`, args: [] });
      const until = (code: string) =>
        expect.poll(() => run(`Boolean(${code})`), { message: code }).toBe(true);
      await send("Navigate", { url: `${baseURL}#${SMALL_RUN}` });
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
      await send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      await until('marked("prediction")?.textContent === "7"');

      await run('addEventListener("result", (event) => { window.result = event.detail })');
      await run('named("tab", "Train").click()');
      await until('named("button", "Train")');
      await run('named("button", "Train").click()');
      await until("window.result?.test_accuracy > 0.5");
    });
  });
}
