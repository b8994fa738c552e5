import { css, html, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { sentence } from "../../core/errors";
import { mnistIsSample } from "../../engine/assets";
import { coreModule } from "../../engine/module";
import { latest } from "../../engine/queues";
import * as controls from "../../state/controls";
import { keepModel } from "../../state/shelf";
import { acceptDrops, type Picked } from "../../ui/files";
import { number } from "../../ui/format";
import { problem } from "../../ui/problem";
import "../label-file";
import { settingsAreValid } from "../setting";
import { forwarded, View } from "../view";
import { assessmentStyles } from "./assessment";
import { DataChoice, dataMenu } from "./choice";
import { type Data, OwnData } from "./data";
import "./import";
import type { ImportPanel } from "./import";
import "./overlays";
import { type Plan, plan } from "./plan";
import { aboutPreset, presets } from "./presets";
import "./recorded";
import { mistakes, outdated, resultStyles, scores } from "./results";
import { hasClasses, unseenScore } from "./run";
import { Session } from "./session";
import "./settings";
import { status, statusStyles } from "./status";

/** A run is drawn no more often than this, in milliseconds, as drawing takes a core from it. */
const FRAME_MS = 200;

@customElement("qr-train")
export class TrainView extends View {
  static override styles = [
    View.styles,
    statusStyles,
    resultStyles,
    assessmentStyles,
    css`
      :host(.dropping) { outline: 2px dashed var(--accent); outline-offset: 3px; }
      .bar { gap: 0.6em 1.25em; align-items: end; }
      .bar .go { flex: 1; flex-wrap: nowrap; justify-content: end; }
      .go .primary { min-width: 8em; }
      .bar .go.alone { flex-direction: row-reverse; justify-content: left; }
      @container (max-width: 30em) { .go .primary { flex: 1; } .segments button { padding-inline: 0.55em; } }
      .bar .field > span { font-weight: 550; }
      @container (min-width: 50em) { .split { grid-template-columns: minmax(0, 1fr) 18em; } }
    `,
  ];

  @state() private importing = false;
  /** Why the last press of Train started nothing. */
  @state() private refusal = "";
  /** The plan for the settings on show. It is known only once the data is in memory. */
  @state() private next?: Plan;
  @query("qr-import") private panel?: ImportPanel;
  @query(".go .primary") private go?: HTMLElement;
  private readonly choice = new DataChoice(this);
  private planned?: { data?: Data; settings: string };
  private inputs = "";
  private starting = false;
  private frame?: ReturnType<typeof setTimeout>;
  private readonly session = new Session(
    () => this.redraw(),
    ({ bytes, name }) => keepModel(this.store.work, bytes, name),
  );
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
    this.session.run?.data.trainer.close();
    this.choice.close();
  }

  protected override firstUpdated(): void {
    acceptDrops(this, (files) => this.offer(files), this.store.fail);
    // The core is compiled while the visitor chooses. If that fails, the run tries again and says why.
    coreModule("full").catch(() => {});
  }

  /** A run is followed by a timer, so that its worker never waits for a redraw. */
  private redraw(): void {
    const draw = (): void => {
      this.frame = undefined;
      if (this.active) this.requestUpdate();
    };
    const { job } = this.session;
    if (job?.progress && !job.control.paused) this.frame ??= setTimeout(draw, FRAME_MS);
    else draw();
  }

  private async offer(files: Picked[]): Promise<void> {
    if (await forwarded(this, files)) return;
    if (this.store.hides("own-data") || this.store.fixes(controls.task)) {
      throw new Error("this page has been set up to keep its data");
    }
    this.importing = true;
    await this.updateComplete;
    await this.panel?.take(files);
  }

  private async ask({ files, options }: OwnData): Promise<void> {
    this.importing = true;
    await this.updateComplete;
    await this.panel?.open(files, options);
  }

  /** Data in an open preview is what the visitor means to train on. */
  private readonly adopt = async (): Promise<void> => {
    const data = await this.panel?.handOver();
    if (data) await this.choice.adopt(data);
    this.closePanel();
  };

  private readonly closePanel = (): void => {
    [this.importing, this.refusal] = [false, ""];
    this.go?.focus();
  };

  private readonly train = async (): Promise<void> => {
    if (this.starting) return;
    this.starting = true;
    const isReady = await this.prepare().finally(() => {
      this.starting = false;
    });
    if (!isReady || this.session.job || !this.isConnected) return;
    const { settings } = this.store;
    const data = this.choice.take();
    if (this.session.run?.data !== data) this.session.run?.data.trainer.close();
    const run = await this.session.train(data, settings, this.store.get(controls.folds));
    // Data that was kept may leave a question open, which only the preview can put.
    if (data instanceof OwnData && data.preview?.question) await this.ask(data);
    const last = run?.history.at(-1);
    if (!run || !last) return;
    const metric = hasClasses(run) ? "accuracy" : "r2";
    this.store.emit("result", {
      kind: "train",
      [`train_${metric}`]: last.train,
      [`test_${metric}`]: unseenScore(run) ?? null,
      controls: Object.fromEntries(
        run.report?.controls.map(({ control, score }) => [control, score.value]) ?? [],
      ),
      settings: run.chosen ?? run.settings,
      seconds: run.result?.seconds,
    });
  };

  /** Whether all that is on show can be trained with. */
  private async prepare(): Promise<boolean> {
    if (!(await settingsAreValid(this.store))) return false;
    try {
      if (this.importing) await this.adopt();
      return true;
    } catch (error) {
      this.refusal = sentence(error);
      return false;
    }
  }

  protected override willUpdate(): void {
    const [{ current, isOwn, id }, { settings }] = [this.choice, this.store];
    const inputs = JSON.stringify([settings, id]);
    // An error goes with the settings and the data that caused it.
    if (inputs !== this.inputs && this.session.ending?.failed) this.session.ending = undefined;
    this.inputs = inputs;
    if (this.session.job || !this.isConnected) return;
    // Planning must not start a download.
    const data = isOwn || current === this.session.run?.data ? current : undefined;
    if (data === this.planned?.data && JSON.stringify(settings) === this.planned?.settings) return;
    this.planned = { data, settings: JSON.stringify(settings) };
    this.replan(async () => {
      this.next = data && (await plan(data.trainer, settings));
    });
  }

  protected override render(): TemplateResult {
    const { store, session } = this;
    return html`<div class="stack">
      <div ?hidden=${store.hides("intro")}>
        <h2>Train it yourself</h2>
        <p class="lead">The reservoir never learns. Each sample passes through it, and only the readout at the
          end is trained. All of it happens in this tab.</p>
      </div>
      <div class="card stack">
        <div class="row bar">${this.dataPicker()} ${presets(store)} ${this.buttons()}</div>
        ${status(session, this.next, session.run || session.ending ? "" : aboutPreset(store))}
        ${this.choice.keeping()} ${problem(this.refusal)}
      </div>
      ${this.importing ? this.importPanel() : nothing}
      <div class=${store.hides("settings") ? "stack" : "split"}>
        <div class="stack">
          <div class="card stack">
            ${session.run ? scores(store, session.run) : this.beforeRun()} ${outdated(store, session.run, this.choice.current)}
            ${mnistIsSample() && !this.choice.isOwn ? this.sampleNote() : nothing}
            <qr-overlays .store=${store} .session=${session} .run=${session.run} .busy=${Boolean(session.job)}
              ?hidden=${!session.run || store.hides("controls")}></qr-overlays>
          </div>
          ${this.labelling()}
          ${store.hides("confusion") ? nothing : mistakes(session.run)}
          <qr-shelf .store=${store}></qr-shelf>
        </div>
        <qr-train-settings class="card" .store=${store} ?hidden=${store.hides("settings")}></qr-train-settings>
      </div>
    </div>`;
  }

  /** A model of the visitor's table can label a second one. */
  private labelling(): TemplateResult | typeof nothing {
    const { run } = this.session;
    const isOffered =
      run?.data instanceof OwnData && run.data.preview?.columns.length && !this.store.hides("own-data");
    return isOffered && run.result
      ? html`<qr-label-file .model=${run.result.model.bytes}></qr-label-file>`
      : nothing;
  }

  private beforeRun(): TemplateResult {
    return this.choice.isOwn || this.session.job
      ? html`<p class="muted">The scores will appear here.</p>`
      : html`<qr-recorded-run></qr-recorded-run>`;
  }

  private importPanel(): TemplateResult {
    const clearRefusal = (): void => {
      this.refusal = "";
    };
    return html`<qr-import .store=${this.store} ?busy=${Boolean(this.session.job)} @train=${this.train} @reading=${clearRefusal} @use=${() => this.adopt().catch(this.store.fail)}
      @discard=${this.closePanel}></qr-import>`;
  }

  private sampleNote(): TemplateResult {
    const count = this.session.run?.dataset.train_count;
    return html`<p class="note small">This file holds a sample of MNIST${count ? `, ${number(count)} of its 60,000 training images` : ""}.
      ${this.store.hides("own-data") || this.store.fixes(controls.task) ? nothing : "To train on all of it, drop MNIST's four files here."}</p>`;
  }

  private dataPicker(): TemplateResult {
    const { store } = this;
    const toggle = (): void => {
      [this.importing, this.refusal] = [!this.importing, ""];
    };
    return html`<div class="row bar" ?hidden=${store.hides(controls.task)}>
      ${dataMenu(store, { shown: this.choice.id })}
      <button class="quiet small" ?hidden=${store.locks(controls.task) || store.hides("own-data")}
        aria-expanded=${this.importing} @click=${toggle}>Your own data…</button>
    </div>`;
  }

  /** One button changes its job, so that the keyboard's focus stays on it. */
  private buttons(): TemplateResult {
    const { job } = this.session;
    const paused = Boolean(job?.control.paused);
    const label = !job ? "Train" : job.asking ? "Start anyway" : paused ? "Resume" : "Pause";
    const alone = this.store.hides(controls.task) && this.store.hides(controls.preset);
    const cancel = (): void => {
      this.session.cancel();
      this.go?.focus();
    };
    return html`<div class="row go ${alone ? "alone" : ""}">
      <button ?hidden=${!job} @click=${cancel}>Cancel</button>
      <button class="primary" @click=${job ? () => this.session.pause(!paused) : this.train}>${label}</button>
    </div>`;
  }
}
