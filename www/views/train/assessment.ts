// A model's score on unseen samples, beside those of its controls.

import { css, html, nothing, type TemplateResult } from "lit";
import type { ClassScore, Interval, Outcome, Report } from "../../../pkg/core.js";
import type { Series } from "../../ui/chart";
import { capital, number, percent } from "../../ui/format";
import { explainer } from "../../ui/term";
import { hasClasses, type Run, scoredOn, scoreText } from "./run";

/** More points than this would only hide one another. */
const MOST_POINTS = 1000;

export const assessmentStyles = css`
  .scores td { vertical-align: middle; }
  .scores tbody th { font-weight: 400; }
  .scores tbody tr:first-child > * { font-weight: 650; }
  .scores .number { white-space: nowrap; }
  .scores .axis { width: 40%; min-width: 4em; }
  @container (max-width: 30em) { .scores .axis { display: none; } }
  .scores svg { display: block; width: 100%; height: 1em; overflow: visible; color: var(--muted); }
  .scores tr:first-child svg { color: var(--series-0); }
`;

/** A row for the model and one for each control, with their 95% intervals on one axis. */
export function comparison(run: Run): TemplateResult | typeof nothing {
  const { report } = run;
  if (!report || report.controls.length < 2) return nothing;
  const rows = [{ name: "this model", score: report.score }, ...report.controls];
  const low = Math.min(...rows.map(({ score }) => score.value - score.margin));
  const place = (value: number): string => percent((Math.min(value, 1) - low) / (1 - low || 1));
  const margin = ({ margin }: Interval): string =>
    hasClasses(run) ? (100 * margin).toFixed(1) : margin.toFixed(3);
  const row = ({ name, score }: (typeof rows)[number]): TemplateResult =>
    html`<tr>
      <th scope="row">${capital(name)}</th>
      <td class="number">${scoreText(run, score.value, 1)} <span class="muted">± ${margin(score)}</span></td>
      <td class="axis"><svg aria-hidden="true">
        <line x1=${place(score.value - score.margin)} x2=${place(score.value + score.margin)} y1="50%" y2="50%"
          stroke="currentColor" stroke-width="2" />
        <circle cx=${place(score.value)} cy="50%" r="5" fill="currentColor" /></svg></td>
    </tr>`;
  return html`
    <table class="scores" data-testid="controls">
      <caption>The model and its controls on the same ${number(report.outcome.samples.length)} unseen samples, with 95% intervals</caption>
      <tbody>${rows.map(row)}</tbody>
    </table>
    ${report.verdict ? html`<p class="note" data-testid="verdict">${explainer(["classical"])(report.verdict)}</p>` : nothing}`;
}

/** What a ridge readout ended with. */
export function choices({ settings: asked, chosen }: Run): TemplateResult | typeof nothing {
  if (chosen?.readout !== "ridge" || (asked.choose === "none" && asked.penalty > 0)) return nothing;
  const text = `The ridge readout has ${chosen.qubits} qubits, spread ${number(chosen.spread)} and penalty ${number(chosen.penalty)}.
    What you did not set was chosen on the training rows alone.`;
  return html`<p class="small muted" data-testid="chosen">${explainer()(text)}</p>`;
}

export function classScores({ classes, sure }: Report): TemplateResult {
  const share = (value?: number): string => (value === undefined ? "–" : percent(value));
  const row = ({ name, count, precision, recall }: ClassScore): TemplateResult =>
    html`<tr><th scope="row">${name}</th><td class="number">${share(precision)}</td>
      <td class="number">${share(recall)}</td><td class="number">${number(count)}</td></tr>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Precision and recall"><table>
    <caption>Precision is how often an answer is right, and recall how much of a class is found.
      ${sure === undefined ? nothing : `The model is sure of ${percent(sure, 0)} of its answers.`}</caption>
    <thead><tr><th scope="col">Class</th>
      ${["Precision", "Recall", "Samples"].map((name) => html`<th scope="col" class="number">${name}</th>`)}</tr></thead>
    <tbody>${classes.map(row)}</tbody>
  </table></div>`;
}

export function predictedAgainstTrue(run: Run, { truth, predicted }: Outcome): TemplateResult {
  const step = Math.ceil(truth.length / MOST_POINTS);
  const points = truth.flatMap((x, index) => (index % step ? [] : { x, y: predicted[index] ?? 0 }));
  const ends = [Math.min, Math.max].map((end) => end(...points.map(({ x }) => x)));
  const series: Series[] = [
    { name: `${scoredOn(run)} samples`, points, mark: "points", hollow: true },
    { name: "A perfect prediction", points: ends.map((x) => ({ x, y: x })), dashed: true },
  ];
  return html`<qr-chart label="Predicted against true values" height="320" .series=${series}
    .x=${{ label: "True value" }} .y=${{ label: "Predicted value" }}></qr-chart>`;
}
