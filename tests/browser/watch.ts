// Signs that the page has gone wrong, wherever in it they are.

import type { Page } from "@playwright/test";

/** The console's errors and the uncaught ones from now on, the workers' included. */
export function errorsOf(page: Page): string[] {
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  return errors;
}

export const NOT_A_NUMBER = /NaN|Infinity|∞|undefined|\bnull\b|\[object /;

/** The page says what it is busy with in words that end in an ellipsis, as do buttons that open something. */
export const BUSY = /^\s*(?!Choose)(\w+ing\b|Draw \d).*…\s*$|^aria-busy=true/s;

/** Every text and every `name=value` of an attribute that is on show and matches, through all shadow roots. */
export function onShow(page: Page, pattern: RegExp): Promise<string[]> {
  return page.evaluate((pattern) => {
    const words = (node: Node): string[] => {
      if (node instanceof Text) return [node.data];
      if (!(node instanceof Element) || node.matches("[hidden], script, style")) return [];
      const attributes = [...node.attributes].map(({ name, value }) => `${name}=${value}`);
      return [...attributes, ...[...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].flatMap(words)];
    };
    return words(document.body).filter((text) => pattern.test(text));
  }, pattern);
}
