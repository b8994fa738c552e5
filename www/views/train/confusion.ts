import { html, LitElement, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { DatasetInfo, Outcome } from "../../../pkg/core.js";
import type { Trainer } from "../../engine/trainer";
import { number } from "../../ui/format";
import { shared } from "../../ui/styles";
import type { Table } from "../../ui/table";
import { matrix, matrixStyles } from "./matrix";
import "./samples";

/** A confusion matrix, and the samples in the chosen cell: at first the commonest mistake. */
@customElement("qr-confusion")
export class Confusion extends LitElement {
  static override styles = [shared, matrixStyles];

  @property({ attribute: false }) trainer!: Trainer;
  @property({ attribute: false }) info!: DatasetInfo;
  @property({ attribute: false }) outcome!: Outcome;
  @state() private chosen?: number;
  /** Each scored sample's cell, and each cell's count. */
  private cells: number[] = [];
  private counts: number[] = [];

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    if (changed.has("info")) this.chosen = undefined;
    const [size, { truth, predicted }] = [this.info.classes.length, this.outcome];
    this.cells = truth.map((label, index) => label * size + (predicted[index] ?? 0));
    this.counts = new Array(size * size).fill(0);
    for (const cell of this.cells) this.counts[cell] = (this.counts[cell] ?? 0) + 1;
  }

  private readonly choose = (cell: number): void => {
    this.chosen = cell;
  };

  private readonly table = (): Table => {
    const { classes } = this.info;
    const names = (cell: number): string[] => this.classesOf(cell).map((index) => classes[index] ?? "");
    const rows = this.counts.flatMap((count, cell) => (count ? [[...names(cell), count]] : []));
    return { head: ["True class", "Read as", "Samples"], rows };
  };

  private classesOf(cell: number): [truth: number, answer: number] {
    const size = this.info.classes.length;
    return [Math.floor(cell / size), cell % size];
  }

  protected override render(): TemplateResult {
    const { classes, shape } = this.info;
    const mistakes = this.counts.map((count, cell) => (cell % (classes.length + 1) ? count : 0));
    const chosen = this.chosen ?? mistakes.indexOf(Math.max(...mistakes));
    const [truth, answer] = this.classesOf(chosen);
    const indices = this.outcome.samples.filter((_, index) => this.cells[index] === chosen);
    const label = `${classes[truth]} read as ${classes[answer]}`;
    const { viewBox, picture } = matrix(classes, this.counts, chosen, this.choose);
    const picker = (name: string, value: number, cell: (index: number) => number): TemplateResult =>
      html`<label class="field">${name}
        <select @change=${(event: Event) => this.choose(cell((event.target as HTMLSelectElement).selectedIndex))}>
          ${classes.map((option, index) => html`<option .selected=${live(index === value)}>${option}</option>`)}
        </select></label>`;
    return html`<div class="grid">
      <div>
        <svg viewBox=${viewBox} role="img" aria-label="Confusion matrix">${picture}</svg>
        <qr-table label="the confusion matrix" .data=${this.table}></qr-table>
      </div>
      <div class="stack">
        <div class="row">
          ${picker("True class", truth, (index) => index * classes.length + answer)}
          ${picker("Read as", answer, (index) => truth * classes.length + index)}
        </div>
        <p aria-live=${this.chosen === undefined ? "off" : "polite"}>
          <b>${label}</b>: ${number(indices.length)} ${indices.length === 1 ? "sample" : "samples"}
        </p>
        <qr-samples .trainer=${this.trainer} .shape=${shape} .indices=${indices} label=${label}></qr-samples>
      </div>
    </div>`;
  }
}
