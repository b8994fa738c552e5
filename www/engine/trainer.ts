// Training runs on one dataset. The lab lives in a worker; this side only passes messages, so runs
// go on at full speed in a hidden tab.

import type { Accuracy, DatasetInfo, Estimate, Outcome, Progress, Settings } from "../../pkg/core.js";
import { assetBlob } from "./assets";
import { Control } from "./control";
import { memoryBudget } from "./device";
import { makeFeatures } from "./pool";
import { type Api, Thread } from "./thread";

/** How long the worker runs between reports. */
const SLICE_MS = 40;

/** Loads a dataset into a worker. It is called again if that worker has to be replaced. */
export type DataSource = (api: Api, memory: number) => Promise<DatasetInfo>;

export const mnist: DataSource = async (api, memory) => {
  const file = (name: string): Promise<Blob> => assetBlob(`mnist/${name}-ubyte.gz`);
  const files = await Promise.all([
    file("train-images-idx3"),
    file("train-labels-idx1"),
    file("t10k-images-idx3"),
    file("t10k-labels-idx1"),
  ]);
  return api.loadMnist(...files, memory);
};

export type RunState = { progress: Progress; history: Accuracy[] };

export type RunOptions = { control?: Control; onProgress?: (state: RunState) => void };

export class Trainer {
  private lab?: { thread: Thread; dataset: Promise<DatasetInfo> };
  private lastRun: Promise<unknown> = Promise.resolve();

  /** Nothing is fetched until the first call that needs the data. */
  constructor(private readonly source: DataSource = mnist) {}

  dataset(): Promise<DatasetInfo> {
    return this.open().dataset;
  }

  /** Calls the worker that holds the lab, once the data is in it. */
  async call<T>(task: (api: Api) => Promise<T>): Promise<T> {
    const { thread, dataset } = this.open();
    await dataset;
    return thread.call(task);
  }

  /**
   * Trains, reusing every stage that the last run shares. Runs take turns. Resolves with the
   * accuracies after each epoch, or rejects with an `AbortError` when cancelled.
   */
  run(settings: Settings, options: RunOptions = {}): Promise<Accuracy[]> {
    const run = this.lastRun.then(() => this.drive(settings, options));
    this.lastRun = run.catch(() => {});
    return run;
  }

  estimate(settings: Settings): Promise<Estimate> {
    return this.call((api) => api.estimate(settings));
  }

  /** How the latest epoch classifies each test sample. */
  outcome(): Promise<Outcome | undefined> {
    return this.call((api) => api.outcome());
  }

  /** The model file after the latest epoch. */
  model(): Promise<Uint8Array> {
    return this.call((api) => api.trainedModel());
  }

  /** Frees the data and the features. A later call loads the data again. */
  close(): void {
    this.lab?.thread.close();
  }

  private open(): { thread: Thread; dataset: Promise<DatasetInfo> } {
    if (!this.lab?.thread.alive) {
      const thread = new Thread();
      const dataset = thread.call((api) => this.source(api, memoryBudget()));
      dataset.catch(() => thread.close());
      this.lab = { thread, dataset };
    }
    return this.lab;
  }

  private async drive(
    settings: Settings,
    { control = new Control(), onProgress }: RunOptions,
  ): Promise<Accuracy[]> {
    await control.checkpoint();
    const { thread, dataset } = this.open();
    await dataset;
    let history: Accuracy[] = [];
    let progress = await thread.call((api) => api.start(settings));
    const report = (latest: Progress): void => {
      progress = latest;
      onProgress?.({ progress, history });
    };
    report(progress);
    while (progress.stage !== "done") {
      await control.checkpoint();
      if (progress.stage === "features") {
        await makeFeatures(thread, settings, control, report);
      } else {
        const advance = await thread.call((api) => api.advance(SLICE_MS));
        history = history.concat(advance.epochs);
        report(advance.progress);
      }
    }
    return history;
  }
}
