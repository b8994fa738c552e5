// The runs of one Train view: the latest, the controls laid over it, and the job under way.

import type { Accuracy, DatasetInfo, Progress, Settings, Trials } from "../../../pkg/core.js";
import { sentence } from "../../core/errors";
import { Control } from "../../engine/control";
import { LONG, Stopwatch, secondsFor } from "../../engine/forecast";
import { isAbort } from "../../engine/thread";
import type { Folds } from "../../state/controls";
import type { Records } from "../../state/records";
import type { Data } from "./data";
import { type Plan, plan } from "./plan";
import { modelName, type Reused, type Run } from "./run";

/** How often the confusion matrix follows a run, in milliseconds. */
const OUTCOME_MS = 2500;

/** With `folds` at "auto", a table of up to so many rows is cross-validated. One test set would say little. */
const SMALL_TABLE = 2000;
const FOLDS = 5;

export type Job = {
  control: Control;
  /** The control being trained, if it is not the run itself. */
  name?: string;
  plan?: Plan;
  /** Whether it is a long one that waits to be confirmed. */
  asking?: boolean;
  progress?: Progress;
  /** Set while folds or controls are trained. */
  trials?: Trials;
  reused?: Reused;
  stopwatch?: Stopwatch;
};

/** Data with a test set of its own is scored on that, and so is a run that holds out validation samples. */
function foldsFor(choice: Folds, settings: Settings, dataset: DatasetInfo): number {
  if (dataset.has_test_set || settings.validation > 0) return 0;
  const rows = dataset.train_count + dataset.test_count;
  const isSmall = dataset.shape.kind === "table" && rows >= FOLDS && rows <= SMALL_TABLE;
  return choice === "auto" ? (isSmall ? FOLDS : 0) : Number(choice);
}

export class Session {
  run?: Run;
  job?: Job;
  /** How the last job ended, if it did not finish. */
  ending?: { text: string; failed: boolean };
  /** False while the view is out of the page, so that no worker is started again. */
  alive = true;

  /** `shelve` is given every model that a run ends with. */
  constructor(
    private readonly changed: () => void,
    private readonly shelve: (model: Records["model"]) => Promise<unknown>,
  ) {}

  /** Resolves with the run if it finished. If it gives no model, the previous run comes back on show. */
  async train(data: Data, settings: Settings, folds: Folds): Promise<Run | undefined> {
    const previous = this.run;
    this.run = undefined;
    const finished = await this.attempt(data, settings, folds);
    // The samples behind a confusion matrix left memory with their data.
    if (!(this.run as Run | undefined)?.result)
      this.run = previous && {
        ...previous,
        isReplaced: true,
        outcome: previous.data === data ? previous.outcome : undefined,
      };
    this.changed();
    return finished;
  }

  private attempt(data: Data, settings: Settings, choice: Folds): Promise<Run | undefined> {
    return this.work(undefined, async (job) => {
      // Cancelling gives up the data that is loading, so that the next run does not wait for a stalled download.
      const giveUp = (): void => data.trainer.close();
      const { signal } = job.control;
      signal.addEventListener("abort", giveUp);
      const dataset = await data.trainer.dataset().finally(() => signal.removeEventListener("abort", giveUp));
      await job.control.checkpoint();
      const folds = foldsFor(choice, settings, dataset);
      await data.trainer.call((api) => api.holdOut(folds ? undefined : settings.seed));
      const planned = await plan(data.trainer, settings);
      const run: Run = {
        ...planned,
        folds,
        data,
        dataset,
        history: [],
        overlays: new Map(),
      };
      let looked = 0;
      const look = async (): Promise<void> => {
        looked = performance.now();
        if (!folds) run.outcome = (await data.trainer.outcome()) ?? run.outcome;
      };
      const keep = async (): Promise<void> => {
        const seconds = job.stopwatch?.seconds ?? 0;
        await look();
        run.chosen = await data.trainer.chosen();
        const model = { name: modelName(run), bytes: await data.trainer.model() };
        await this.shelve(model);
        run.result = { model, seconds, reused: job.reused };
      };
      const isTable = dataset.shape.kind === "table";
      await this.begin(job, planned);
      if (folds) {
        await data.trainer.call((api) => api.assessFolds(planned.settings, folds, isTable));
        await this.assess(job, run, folds);
      }
      try {
        await this.drive(job, run, planned.settings, (history) => {
          [run.history, this.run] = [history, run];
          // A worker that fails here fails the run too, which reports it.
          if (performance.now() - looked > OUTCOME_MS) look().catch(() => {});
        });
      } catch (error) {
        if (isAbort(error) && this.alive && run.history.length > 0) await keep();
        throw error;
      }
      await keep();
      if (folds || (await data.trainer.call((api) => api.assessRun(isTable)))) await this.assess(job, run);
      return run;
    });
  }

  /** For images, whose controls take long: trains those of the latest run. */
  async compare(): Promise<void> {
    const run = this.run;
    if (!run) return;
    await this.work("Controls", async (job) => {
      const { trainer } = run.data;
      if (run.folds) await trainer.call((api) => api.assessFolds(run.settings, run.folds, true));
      else await trainer.call((api) => api.assessRun(true));
      await this.assess(job, run);
    });
  }

  /** Shows the report after each trial, until `count` of them are done, or all. */
  private async assess(job: Job, run: Run, count?: number): Promise<void> {
    await run.data.trainer.assess(job.control, count, (trials, report) => {
      job.trials = trials;
      if (report) [run.report, run.outcome, this.run] = [report, report.outcome, run];
      this.changed();
    });
    job.trials = undefined;
  }

  /** Trains a control on the latest run's samples, and adds its curve. */
  async overlay(id: string, name: string, changes: Partial<Settings>): Promise<void> {
    const run = this.run;
    if (!run) return;
    await this.work(name, async (job) => {
      const settings = { ...run.settings, ...changes };
      try {
        const estimate = await run.data.trainer.estimate(settings);
        await this.begin(job, { settings, estimate });
        await this.drive(job, run, settings, (history) => run.overlays.set(id, { name, history }));
      } catch (error) {
        run.overlays.delete(id);
        throw error;
      }
    });
  }

  removeOverlay(id: string): void {
    this.run?.overlays.delete(id);
    this.changed();
  }

  pause(paused: boolean): void {
    if (!this.job) return;
    this.job.asking = false;
    if (this.job.stopwatch) this.job.stopwatch.running = !paused;
    if (paused) this.job.control.pause();
    else this.job.control.resume();
    this.changed();
  }

  cancel(): void {
    this.job?.control.cancel();
    this.changed();
  }

  /** Asks first if the run is long, and starts the clock. */
  private async begin(job: Job, planned: Plan): Promise<void> {
    job.plan = planned;
    job.asking = secondsFor(planned.estimate) > LONG;
    if (job.asking) job.control.pause();
    this.changed();
    await job.control.checkpoint();
    job.stopwatch = new Stopwatch();
  }

  private async drive(
    job: Job,
    run: Run,
    settings: Settings,
    show: (history: Accuracy[]) => void,
  ): Promise<void> {
    await run.data.trainer.run(settings, {
      holdsOut: !run.folds,
      control: job.control,
      onProgress: ({ progress, history }) => {
        if (!job.progress && progress.stage !== "pca")
          job.reused = progress.stage === "features" || settings.readout === "ridge" ? "pca" : "features";
        job.progress = progress;
        job.stopwatch?.observe(progress);
        if (history.length > 0) show(history);
        this.changed();
      },
    });
  }

  private async work<T>(name: string | undefined, task: (job: Job) => Promise<T>): Promise<T | undefined> {
    if (this.job) return undefined;
    [this.job, this.ending] = [{ control: new Control(), name }, undefined];
    this.changed();
    try {
      return await task(this.job);
    } catch (error) {
      this.ending = isAbort(error)
        ? { text: "Cancelled.", failed: false }
        : { text: sentence(error), failed: true };
      return undefined;
    } finally {
      this.job = undefined;
      this.changed();
    }
  }
}
