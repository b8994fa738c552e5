// What a run has reached, and what can be done with it.

import { css, html, nothing, type TemplateResult } from "lit";
import { takesDrawings } from "../../core/models";
import * as controls from "../../state/controls";
import { settingLabel } from "../../state/settings";
import { keepModel } from "../../state/shelf";
import type { Store } from "../../state/store";
import { download, fileName } from "../../ui/files";
import { number, percent } from "../../ui/format";
import { RESERVOIR_FILES } from "../reservoir-file";
import "./confusion";
import { choices, classScores, comparison, predictedAgainstTrue } from "./assessment";
import { curves } from "./curves";
import type { Data } from "./data";
import { hasClasses, type Run, scoredOn, scoreText, unseenScore } from "./run";

const MOST_NAMED = 4;

export const resultStyles = css`
  dl { display: flex; flex-wrap: wrap; gap: 0.5em 1.75em; margin: 0; }
  dd { margin: 0; }
`;

function actions(store: Store, run: Run | undefined): TemplateResult {
  const model = run?.result?.model;
  const usable = run?.dataset.shape.kind !== "image" || takesDrawings(run.dataset);
  const save = (): void => model && download(fileName(model.name, "safetensors"), model.bytes);
  // It may have been deleted from the shelf since.
  const use = async (): Promise<void> =>
    model && store.tryModel(await keepModel(store.work, model.bytes, model.name));
  return html`<div class="row" ?hidden=${store.hides(controls.model)}>
    <button ?hidden=${!usable} ?disabled=${!model || store.locks(controls.model)} @click=${() => use().catch(store.fail)}>
      Use this model</button>
    <button ?disabled=${!model} @click=${save}>Download</button>
  </div>`;
}

export function scores(store: Store, run: Run): TemplateResult {
  const { report, history } = run;
  const metric = hasClasses(run) ? "accuracy" : "R²";
  const hasEpochs = run.settings.readout !== "ridge";
  const figure = (name: string, value: string): TemplateResult =>
    html`<div><dt class="small muted">${name}</dt><dd class="figure">${value}</dd></div>`;
  const balanced = run.dataset.shape.kind === "table" ? report?.balanced_accuracy : undefined;
  return html`
    <div class="row spread">
      <dl>
        ${figure(`${scoredOn(run)} ${metric}`, scoreText(run, unseenScore(run)))}
        ${balanced === undefined ? nothing : figure("Balanced accuracy", percent(balanced, 2))}
        ${report?.rmse === undefined ? nothing : figure("RMSE", number(report.rmse))}
        ${figure(`Training ${metric}`, scoreText(run, history.at(-1)?.train))}
        ${hasEpochs ? figure("Epochs", number(history.length)) : nothing}
      </dl>
      ${actions(store, run)}
    </div>
    ${store.hides("controls") ? nothing : comparison(run)} ${choices(run)} ${hasEpochs ? curves(run) : nothing}`;
}

/** A run stays on show while the next is set up. This says how it differs from what is chosen now. */
export function outdated(store: Store, run: Run | undefined, chosen?: Data): TemplateResult | typeof nothing {
  if (!run) return nothing;
  const { settings } = store;
  const changed = Object.entries(run.settings).filter(
    ([name, value]) => value !== Reflect.get(settings, name),
  );
  const named = changed.map(([name, value]) => {
    const file = RESERVOIR_FILES.find((file) => file.name === name);
    return file ? `another ${file.noun}` : `${settingLabel(name)} = ${value}`;
  });
  const differences = [...(run.data === chosen ? [] : ["other data"]), ...named];
  if (differences.length === 0) return nothing;
  const more = differences.length > MOST_NAMED ? " and more" : "";
  return html`<p class="note small" data-testid="outdated">
    These results are from an earlier run, with ${differences.slice(0, MOST_NAMED).join(", ")}${more}.</p>`;
}

export function mistakes(run: Run | undefined): TemplateResult | typeof nothing {
  if (!run?.outcome?.samples.length) return nothing;
  const samples = `The ${number(run.outcome.samples.length)} ${scoredOn(run).toLowerCase()} samples`;
  if (!hasClasses(run)) {
    return html`<div class="card stack">
      <div><h3>Predicted against true</h3><p class="muted small">${samples}. The nearer the line, the better.</p></div>
      ${predictedAgainstTrue(run, run.outcome)}
    </div>`;
  }
  return html`<div class="card stack">
    <div>
      <h3>Where it goes wrong</h3>
      <p class="muted small">${samples}, by what they are and what the model takes them for. Choose a cell to see its samples.</p>
    </div>
    <qr-confusion .trainer=${run.data.trainer} .info=${run.dataset} .outcome=${run.outcome}></qr-confusion>
    ${run.report ? classScores(run.report) : nothing}
  </div>`;
}
