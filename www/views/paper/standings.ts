// The table under a contest between tuned models.

import { html, nothing, type TemplateResult } from "lit";
import type { Interval, Panel, TunedControl } from "../../../pkg/core.js";
import { percent } from "../../ui/format";

/** With its sign if it is a difference, and its margin if it has one. */
export function interval({ value, margin }: Interval, signed = true): string {
  const size = margin ? Math.abs(value).toFixed(2) : String(Math.abs(value));
  const sign = Number(size) === 0 ? "" : value < 0 ? "−" : signed ? "+" : "";
  return margin ? `${sign}${size}\u00a0±\u00a0${margin.toFixed(2)}` : sign + size;
}

export function standings({ figure, curves, leads }: Panel): TemplateResult | typeof nothing {
  const [first] = figure.models;
  if (!first) return nothing;
  const row = (model: TunedControl, index: number): TemplateResult => {
    const [test, lead] = [curves[index]?.marks[0], leads[index]];
    const clear = lead && Math.abs(lead.value) > lead.margin;
    const order = clear ? (lead.value > 0 ? "better" : "worse") : "level";
    return html`<tr>
      <th scope="row">${model.label}<div class="small muted" .style=${"font-weight: 400"}>${model.about}</div></th>
      <td class="small">${model.chosen}</td>
      <td class="number">${percent(model.validation_accuracy, 2)}</td>
      <td class="number">${test ? percent(test.mean, 2) : nothing}</td>
      <td class="number">${index > 0 && lead ? html`${interval(lead)}<div class="small muted">${order}</div>` : nothing}</td>
    </tr>`;
  };
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Standings of ${figure.title}">
    <table .style=${"min-width: 40em"}>
      <thead><tr>
        <th scope="col">Model</th><th scope="col">Tuning chose</th>
        <th scope="col" class="number">Validation</th><th scope="col" class="number">Test</th>
        <th scope="col" class="number">Points above the first, paired</th>
      </tr></thead>
      <tbody>${figure.models.map(row)}</tbody>
    </table>
  </div>`;
}
