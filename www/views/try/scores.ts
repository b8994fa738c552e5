import { html, type TemplateResult } from "lit";
import type { Trace } from "../../../pkg/core.js";
import { percent } from "../../ui/format";

/** With more classes than this, only the best are listed. */
const ROWS = 10;

export function scores(classes: string[], trace?: Trace): TemplateResult {
  const rows = classes.map((name, index) => ({ name, index, score: trace?.scores[index] ?? 0 }));
  if (rows.length > ROWS) rows.sort((a, b) => b.score - a.score).splice(ROWS);
  const label = trace ? classes[trace.label] : "";
  return html`<div class="scores">
    <div class="verdict ${(label?.length ?? 0) > 2 ? "long" : ""}" data-testid="prediction">${label}</div>
    <table aria-label="Scores">${rows.map(
      ({ name, index, score }) => html`<tr class=${index === trace?.label ? "best" : ""}>
        <th scope="row" title=${name}>${name}</th>
        <td class="track"><div><div .style="transform: scaleX(${Math.max(0, Math.min(score, 1))})"></div></div></td>
        <td class="number">${trace ? percent(score, 0) : "–"}</td>
      </tr>`,
    )}</table>
  </div>`;
}
