import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { Preset } from "../../../pkg/core.js";
import { mnistIsSample } from "../../engine/assets";
import { latest } from "../../engine/queues";
import { View } from "../../shell/view";
import { acceptDrops, type Picked } from "../../ui/files";
import { number } from "../../ui/format";
import { type Data, type OwnData, shipped, type Task, task, taskNames } from "./data";
import "./import";
import type { ImportPanel } from "./import";
import "./overlays";
import { type Plan, plan } from "./plan";
import { accuracy, mistakes, resultStyles } from "./results";
import { Session } from "./session";
import "./settings";
import { status, statusStyles } from "./status";

/** A run is drawn no more often than this, in milliseconds, as drawing takes a core from it. */
const FRAME_MS = 120;

const PRESETS: Record<string, [name: string, about: string]> = {
  fast: ["Fast", "The paper's model, trained with Adam in a few epochs."],
  paper: ["Paper", "The paper's model and training: 300 epochs of plain gradient descent."],
  best: ["Best", "The most accurate model for handwriting. It takes longer."],
};

@customElement("qr-train")
export class TrainView extends View {
  static override styles = [
    View.styles,
    statusStyles,
    resultStyles,
    css`
      :host(.dropping) { outline: 2px dashed var(--accent); outline-offset: 3px; }
      .bar { gap: 0.6em 1.25em; align-items: end; }
      .bar .go { flex: 1; flex-wrap: nowrap; justify-content: end; }
      .go .primary { min-width: 8em; }
      .bar .field > span { font-weight: 550; }
      @container (min-width: 50em) { .split { grid-template-columns: minmax(0, 1fr) 18em; } }
    `,
  ];

  @state() private importing = false;
  @state() private own?: OwnData;
  @state() private usingOwn = false;
  /** The plan for the settings on show. It is known only once the data is in memory. */
  @state() private next?: Plan;
  @query("qr-import") private panel?: ImportPanel;
  @query(".go .primary") private go?: HTMLElement;
  private loaded?: Data;
  private planned = "";
  private frame?: ReturnType<typeof setTimeout>;
  private readonly session = new Session(() => this.redraw());
  private readonly replan = latest(() => {
    this.next = undefined;
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.session.alive = true;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.alive = false;
    this.session.cancel();
    for (const data of [this.loaded, this.own, this.session.run?.data]) data?.trainer.close();
  }

  protected override firstUpdated(): void {
    acceptDrops(this, (files) => this.offer(files), this.store.fail);
  }

  private redraw(): void {
    if (this.frame && this.session.job?.progress && !this.session.job.control.paused) return;
    clearTimeout(this.frame);
    this.frame = setTimeout(() => {
      this.frame = undefined;
    }, FRAME_MS);
    if (this.active) this.requestUpdate();
  }

  private async offer(files: Picked[]): Promise<void> {
    if (this.store.hides("own-data") || this.store.locks(task.name)) return;
    this.importing = true;
    await this.updateComplete;
    this.panel?.take(files);
  }

  private readonly adopt = ({ detail }: CustomEvent<OwnData | null>): void => {
    this.importing = false;
    this.go?.focus();
    if (!detail) return;
    if (this.own !== this.loaded) this.own?.trainer.close();
    [this.own, this.usingOwn] = [detail, true];
  };

  /** The data that is chosen, if it is in memory. */
  private get ready(): Data | undefined {
    if (this.usingOwn) return this.own;
    return this.loaded?.name === this.store.get(task) && this.session.run?.data === this.loaded
      ? this.loaded
      : undefined;
  }

  private readonly train = async (): Promise<void> => {
    // A value typed just before the click is still being checked, and checks take turns.
    await this.store.change({}).catch(this.store.fail);
    if (this.session.job || !this.isConnected) return;
    const [{ settings }, name] = [this.store, this.store.get(task)];
    const own = this.usingOwn ? this.own : undefined;
    if (own) this.own = own.seeded(settings.seed);
    const data = (own && this.own) ?? (this.loaded?.name === name ? this.loaded : shipped(name));
    if (data !== this.loaded) {
      // Two datasets' features need not fit in memory together.
      for (const old of [this.loaded, own]) if (old !== data) old?.trainer.close();
      [this.loaded, this.session.run] = [data, undefined];
    }
    const run = await this.session.train(data, settings);
    const last = run?.history.at(-1);
    if (!run || !last) return;
    const accuracies = { train_accuracy: last.train, test_accuracy: last.test ?? null };
    this.store.emit("result", {
      kind: "train",
      ...accuracies,
      settings: run.settings,
      seconds: run.result?.seconds,
    });
  };

  protected override willUpdate(): void {
    if (this.session.job || !this.isConnected) return;
    const [data, { settings }] = [this.ready, this.store];
    const key = JSON.stringify([data?.name, this.own?.options, settings]);
    if (key === this.planned) return;
    this.planned = key;
    this.replan(async () => {
      this.next = data && (await plan(data.trainer, settings));
    });
  }

  protected override render(): TemplateResult {
    const { store, session } = this;
    return html`<div class="stack">
      <div ?hidden=${store.hides("intro")}>
        <h2>Train it yourself</h2>
        <p class="lead">The reservoir never learns. Each sample passes through it once, and only the readout at the
          end is trained. All of it happens in this tab.</p>
      </div>
      <div class="card stack">
        <div class="row bar">${this.dataPicker()} ${this.presets()} ${this.buttons()}</div>
        ${status(session, this.next, this.hint())}
        ${mnistIsSample() && !this.usingOwn ? this.sampleNote() : nothing}
      </div>
      ${this.importing ? html`<qr-import .store=${store} @close=${this.adopt}></qr-import>` : nothing}
      <div class=${store.hides("settings") ? "stack" : "split"}>
        <div class="stack">
          <div class="card stack">
            ${accuracy(store, session.run)}
            <qr-overlays .store=${store} .session=${session} .run=${session.run} .busy=${Boolean(session.job)}
              ?hidden=${!session.run || store.hides("controls")}></qr-overlays>
          </div>
          ${store.hides("confusion") ? nothing : mistakes(session.run)}
        </div>
        <qr-train-settings class="card" .store=${store} ?hidden=${store.hides("settings")}></qr-train-settings>
      </div>
    </div>`;
  }

  private sampleNote(): TemplateResult {
    const count = this.session.run?.dataset.train_count;
    return html`<p class="note small">This file holds a sample of MNIST${count ? `, ${number(count)} of its 60,000 training images` : ""}.
      ${this.store.hides("own-data") ? nothing : "To train on all of it, drop MNIST's four files here."}</p>`;
  }

  private hint(): string {
    const { session, store } = this;
    const isPreset = !store.hides("preset") && Object.keys(store.state.changes).length === 0;
    return isPreset && !session.run && !session.ending ? (PRESETS[store.state.preset]?.[1] ?? "") : "";
  }

  private dataPicker(): TemplateResult {
    const { store } = this;
    const chosen = this.usingOwn ? "own" : store.get(task);
    const names = [...taskNames(), ...(this.own ? [["own", this.own.name]] : [])];
    const pick = (event: Event): void => {
      const { value } = event.target as HTMLSelectElement;
      this.usingOwn = value === "own";
      if (!this.usingOwn) store.set(task, value as Task);
    };
    const toggle = (): void => {
      this.importing = !this.importing;
    };
    const locked = store.locks(task.name);
    return html`<div class="row bar" ?hidden=${store.hides(task.name)}>
      <label class="field"><span>Data</span><select ?disabled=${locked} @change=${pick}>
        ${names.map(([value, name]) => html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`)}
      </select></label>
      <button class="quiet small" ?hidden=${locked || store.hides("own-data")} aria-expanded=${this.importing}
        @click=${toggle}>Your own data…</button>
    </div>`;
  }

  private presets(): TemplateResult {
    const { store } = this;
    const order = (name: string): number => Number(name !== "fast");
    const names = store.catalogue.presets.map(([name]) => name).sort((a, b) => order(a) - order(b));
    const button = (name: Preset): TemplateResult =>
      html`<button aria-pressed=${name === store.state.preset} title=${PRESETS[name]?.[1] ?? nothing}
        ?disabled=${store.locks("preset")} @click=${() => store.usePreset(name)}>${PRESETS[name]?.[0] ?? name}</button>`;
    return html`<div class="field" ?hidden=${store.hides("preset")}>
      <span id="preset">Preset</span>
      <div class="segments" role="group" aria-labelledby="preset">${names.map(button)}</div>
    </div>`;
  }

  /** One button changes its job, so that the keyboard's focus stays on it. */
  private buttons(): TemplateResult {
    const { job } = this.session;
    const paused = Boolean(job?.control.paused);
    const label = !job ? "Train" : job.asking ? "Start anyway" : paused ? "Resume" : "Pause";
    const cancel = (): void => {
      this.session.cancel();
      this.go?.focus();
    };
    return html`<div class="row go">
      <button ?hidden=${!job} @click=${cancel}>Cancel</button>
      <button class="primary" @click=${job ? () => this.session.pause(!paused) : this.train}>${label}</button>
    </div>`;
  }
}
