// The input of a model that takes rows of a table.

import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";

/** A box for each column, which holds its value in `start` until the visitor changes it. */
export function rowInput(
  names: string[],
  start: Float32Array,
  enter: (column: number, value: number) => void,
): TemplateResult {
  const check = (column: number, { target }: Event): void => {
    const box = target as HTMLInputElement;
    const valid = Number.isFinite(Math.fround(box.valueAsNumber));
    box.setAttribute("aria-invalid", String(!valid));
    if (valid) enter(column, box.valueAsNumber);
  };
  const boxes = names.map(
    (name, column) => html`<label class="field">${name}
      <input type="number" step="any" value=${Number(start[column]?.toPrecision(6))}
        @input=${(event: Event) => check(column, event)} /></label>`,
  );
  return html`<h3>Enter a row</h3><div class="columns fields scroll">${keyed(start, boxes)}</div>`;
}
