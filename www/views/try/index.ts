// The first screen: a drawing, and what each stage of the model makes of it.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { ModelInfo, Trace } from "../../../pkg/core.js";
import type { Model } from "../../shell/store";
import { View } from "../../shell/view";
import { latest } from "../../ui/latest";
import { PAD_SIDE, strokesPath } from "../../ui/pad";
import type { Strokes } from "../../worker/classifier";
import { prose } from "./prose";
import { SAMPLE_OUTLINES, sample, write } from "./samples";
import { scores } from "./scores";
import { isQuantum, stages } from "./stages";
import { styles } from "./styles";

/** Screen readers hear a prediction once it has stood this long. */
const SETTLE_MS = 500;

const takesDrawings = ({ shape }: ModelInfo): boolean =>
  shape.kind === "image" && shape.rows === 28 && shape.columns === 28;

const readsDigits = (info: ModelInfo): boolean =>
  takesDrawings(info) && info.classes.join("") === "0123456789";

const outline = (path: string): TemplateResult =>
  html`<svg viewBox="0 0 ${PAD_SIDE} ${PAD_SIDE}" aria-hidden="true"><path d=${path} /></svg>`;

@customElement("qr-try")
export class TryView extends View {
  static override styles = [View.styles, styles];

  /** A digit that writes itself faintly on the untouched pad. It goes through the stages but gets no scores. */
  @state() private ghost?: Strokes;
  /** The input of a model that takes rows of a table. */
  @state() private row = new Float32Array();
  @state() private answer?: { model: Model; trace?: Trace; ghostly: boolean };
  @state() private announcement = "";
  private asked?: { model: Model; input: Strokes | Float32Array };
  private stopGhost?: () => void;
  private announcer?: number;
  private readonly ask = latest((error) => this.store.fail(error));

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopGhost?.();
    this.asked = undefined;
  }

  protected override firstUpdated(): void {
    if (this.store.state.drawing.length > 0 || !readsDigits(this.store.model.info)) return;
    this.stopGhost = write(sample(3), 1800, (part) => {
      this.ghost = part;
    });
  }

  protected override willUpdate(): void {
    const { model } = this.store;
    const { drawing } = this.store.state;
    const { shape } = model.info;
    if (drawing.length > 0 || !readsDigits(model.info)) this.endGhost();
    if (shape.kind === "table" && model !== this.asked?.model)
      this.row = new Float32Array(shape.columns.length);
    const input = shape.kind === "table" ? this.row : (this.ghost ?? drawing);
    if (model === this.asked?.model && input === this.asked.input) return;
    this.asked = { model, input };
    const ghostly = input === this.ghost;
    this.ask(async () => {
      if (model !== this.store.model) return;
      const fits = shape.kind === "table" || takesDrawings(model.info);
      const trace = fits ? await this.store.call((api) => api.trace(input)) : undefined;
      const before = this.prediction;
      this.answer = { model, trace, ghostly };
      if (before || this.prediction) this.publish();
    });
  }

  private endGhost(): void {
    this.stopGhost?.();
    this.ghost = undefined;
  }

  private get trace(): Trace | undefined {
    return this.answer?.model === this.store.model ? this.answer.trace : undefined;
  }

  private get prediction(): Trace | undefined {
    return this.answer?.ghostly ? undefined : this.trace;
  }

  private publish(): void {
    const { classes } = this.store.model.info;
    const label = classes[this.prediction?.label ?? -1] ?? null;
    this.store.emit("prediction", { label, scores: this.prediction?.scores ?? [], classes });
    clearTimeout(this.announcer);
    this.announcer = window.setTimeout(() => {
      this.announcement = label === null ? "The pad is empty." : `Prediction: ${label}.`;
    }, SETTLE_MS);
  }

  private draw(drawing: Strokes): void {
    this.endGhost();
    this.store.update({ drawing });
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const { info } = store.model;
    const pictures = () =>
      stages(info, this.trace).map(
        ({ title, caption, picture }) =>
          html`<li class="stage"><h3>${title}</h3><p>${caption}</p><div class="picture">${picture}</div></li>`,
      );
    return html`<div class="stack">
      ${store.hides("intro") ? nothing : this.intro(info)}
      <div class="bench card">
        <div class="input">${this.input(info)}</div>
        <ol class="flow">
          ${store.hides("stages") ? nothing : guard([info, this.trace], pictures)}
          <li class="stage answer">
            <h3>Read out</h3>
            <p>Trained weights score each class</p>
            ${scores(info.classes, this.prediction)}
          </li>
        </ol>
      </div>
      <p class="unseen" role="status">${this.announcement}</p>
      ${store.hides("prose") ? nothing : prose(store)}
    </div>`;
  }

  private intro(info: ModelInfo): TemplateResult {
    const crystal = info.settings.reservoir === "crystal" ? "A time crystal" : "A quantum reservoir";
    const reader = isQuantum(info) ? crystal : "A classical model";
    return html`<div>
      <h2>${readsDigits(info) ? `Draw a digit. ${reader} reads it.` : `${reader} reads your input.`}</h2>
      <p class="lead">Every stage is simulated on your device as you go. Nothing is sent anywhere.</p>
    </div>`;
  }

  private input(info: ModelInfo): TemplateResult {
    const { store } = this;
    const { shape } = info;
    if (shape.kind === "table") return this.columns(shape.columns);
    if (!takesDrawings(info)) {
      return html`<p class="note">This model takes pictures of ${shape.rows} × ${shape.columns} pixels, and the
        pad makes 28 × 28.</p>`;
    }
    const locked = store.locks("drawing");
    return html`
      <div class="row spread">
        <h3>Draw</h3>
        <button ?disabled=${locked} @click=${() => this.draw([])}>Clear</button>
      </div>
      <qr-pad data-testid="drawing-pad" .strokes=${store.state.drawing} ?disabled=${locked}
        @draw=${(event: CustomEvent<Strokes>) => this.draw(event.detail)}>
        <div class="hint">${outline(strokesPath(this.ghost ?? []))}<span>Draw here, or pick a digit</span></div>
      </qr-pad>
      <div class="samples" role="group" aria-label="Sample digits" ?hidden=${store.hides("sample-digits")}>
        ${SAMPLE_OUTLINES.map(
          (path, digit) => html`<button class="quiet" aria-label="Sample ${digit}" ?disabled=${locked}
            @click=${() => this.draw(sample(digit))}>${outline(path)}</button>`,
        )}
      </div>
    `;
  }

  private columns(names: string[]): TemplateResult {
    const enter = (index: number, event: Event): void => {
      const box = event.target as HTMLInputElement;
      const valid = Number.isFinite(Math.fround(box.valueAsNumber));
      box.setAttribute("aria-invalid", String(!valid));
      if (valid) this.row = this.row.map((value, column) => (column === index ? box.valueAsNumber : value));
    };
    return html`<h3>Enter a row</h3>
      <div class="columns fields scroll">${keyed(
        names,
        names.map(
          (name, index) => html`<label class="field">${name}
            <input type="number" step="any" value="0" @input=${(event: Event) => enter(index, event)} /></label>`,
        ),
      )}</div>`;
  }
}
