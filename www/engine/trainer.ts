// Training runs on one dataset. The session lives in a worker; this side only passes messages, so runs
// go on at full speed in a hidden tab.

import type {
  Accuracy,
  DatasetInfo,
  Estimate,
  Outcome,
  Progress,
  Report,
  Settings,
  Trials,
} from "../../pkg/core.js";
import { assetBlob, mnistIsSample } from "./assets";
import { Control } from "./control";
import { runBudget } from "./device";
import { Pool } from "./pool";
import { turns } from "./queues";
import { RestartingWorker } from "./restarting-worker";
import { type Api, withRetry } from "./thread";

/** How long the worker runs between reports. */
const SLICE_MS = 40;

/** Loads a dataset into a worker. It is called again if that worker has to be replaced. */
export type DataSource = (api: Api, memory: number) => Promise<DatasetInfo>;

const mnistIn =
  (folder: string): DataSource =>
  async (api, memory) => {
    const file = (name: string): Promise<Blob> => assetBlob(`${folder}/${name}-ubyte.gz`);
    const files = await Promise.all([
      file("train-images-idx3"),
      file("train-labels-idx1"),
      file("t10k-images-idx3"),
      file("t10k-labels-idx1"),
    ]);
    return api.loadMnist(...files, memory);
  };

export const mnistSample: DataSource = mnistIn("mnist-sample");

export const mnist: DataSource = mnistIsSample() ? mnistSample : mnistIn("mnist");

export type RunState = { progress: Progress; history: Accuracy[] };

export type RunOptions = { control?: Control; onProgress?: (state: RunState) => void };

export type SweepOptions = RunOptions & { onRecord: (line: string) => Promise<void> };

/** Nothing is fetched until the first call that needs the data. Closing frees the data and the features. */
export class Trainer extends RestartingWorker<DatasetInfo> {
  private readonly inTurn = turns();

  constructor(source: DataSource = mnist) {
    super((api) => source(api, runBudget()));
  }

  dataset(): Promise<DatasetInfo> {
    return this.call(async (_, dataset) => dataset);
  }

  /**
   * Trains, reusing every stage that the last run shares. Runs take turns. Resolves with the
   * accuracies after each epoch, or rejects with an `AbortError` when cancelled. Of data with no test
   * set, the seed picks the test samples, unless the run `holdsOut` none.
   */
  run(
    settings: Settings,
    { holdsOut = true, ...options }: RunOptions & { holdsOut?: boolean } = {},
  ): Promise<Accuracy[]> {
    const start = async (api: Api): Promise<Progress> => {
      await api.holdOut(holdsOut ? settings.seed : undefined);
      return api.start(settings);
    };
    const drive = () => this.drive(start, settings, options);
    return this.inTurn(async () => (await withRetry(drive)).history);
  }

  /** Does the runs of a sweep in order. `onRecord` gets each as a line of a journal, as soon as it ends. */
  sweep(runs: Settings[], { control, onProgress, onRecord }: SweepOptions): Promise<void> {
    return this.inTurn(async () => {
      // After a crash there is nothing to go on from, and the sweep starts again at the run that was lost.
      let reached: Progress | undefined;
      for (const [index, settings] of runs.entries()) {
        const { progress, record } = await withRetry(() => {
          const from = reached;
          reached = undefined;
          const start = async (api: Api) => from ?? api.startSweep(runs.slice(index));
          return this.drive(start, settings, { control, onProgress });
        });
        reached = progress;
        if (record) await onRecord(record);
      }
    });
  }

  /** Does the trials of the assessment that has been begun, until `count` are done, or all. */
  async assess(
    control: Control,
    count: number | undefined,
    show: (trials: Trials, report?: Report) => void,
  ): Promise<void> {
    const { thread } = await this.open();
    for (let shown = -1; ; ) {
      await control.checkpoint();
      const trials = await thread.call((api) => api.advanceAssessment(SLICE_MS));
      if (trials.done !== shown) show(trials, await thread.call((api) => api.report()));
      shown = trials.done;
      if (trials.done >= (count ?? trials.total)) return;
    }
  }

  /** The latest run's settings, with what it chose. */
  async chosen(): Promise<Settings | undefined> {
    return (await this.open()).thread.call((api) => api.chosen());
  }

  estimate(settings: Settings): Promise<Estimate> {
    return this.call((api) => api.estimate(settings));
  }

  /** How the latest epoch classifies each test sample. */
  async outcome(): Promise<Outcome | undefined> {
    return (await this.open()).thread.call((api) => api.outcome());
  }

  /** The model file after the latest epoch. Only the worker that trained it has it, so there is no second try. */
  async model(): Promise<Uint8Array> {
    return (await this.open()).thread.call((api) => api.trainedModel());
  }

  /** Goes from `start` to the end of one run, which has these `settings`. */
  private async drive(
    start: (api: Api) => Promise<Progress>,
    settings: Settings,
    { control = new Control(), onProgress }: RunOptions,
  ): Promise<RunState & { record?: string }> {
    await control.checkpoint();
    const { thread } = await this.open();
    let history: Accuracy[] = [];
    let record: string | undefined;
    let progress = await thread.call(start);
    const report = (latest: Progress): void => {
      progress = latest;
      onProgress?.({ progress, history });
    };
    report(progress);
    const pool = new Pool(thread, settings, control);
    try {
      // The workers boot on the cores that PCA leaves idle. Between its runs, a sweep gives PCA no rows.
      if (progress.stage === "pca" && progress.total > 1 && settings.readout !== "ridge") await pool.start();
      for (let hasJobs = progress.stage === "features"; progress.stage !== "done" && !record; ) {
        await control.checkpoint();
        if (hasJobs) await pool.doJobs(report);
        const advance = await thread.call((api) => api.advance(SLICE_MS));
        history = history.concat(advance.epochs);
        record = advance.record;
        hasJobs = advance.has_jobs;
        report(advance.progress);
      }
    } finally {
      pool.close();
    }
    return { progress, history, record };
  }
}
