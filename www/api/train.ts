import {
  type Accuracy,
  Assessment,
  Import,
  type Options,
  type Report,
  type TrainingSession,
} from "../../pkg/core.js";
import { breathe } from "../core/breathe.js";
import { gather } from "../core/gather.js";
import { addArrays } from "./arrays.js";
import { defined, SLICE_MS, settingsOf, startCore, warn } from "./core.js";
import { openModel } from "./model.js";
import type { Data, TrainedModel, TrainOptions } from "./types.js";

/** Unasked, rows from a program are never taken for images, nor their first column for an index. */
const asGiven = (read: Options): Options => ({
  layout: read.layout ?? "table",
  keep: ["1"].concat(read.keep ?? []),
});

async function openSession(data: Data, seed: number, options: TrainOptions): Promise<TrainingSession> {
  const { test = [], read = {}, memory = 2e9, onData, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new Error(`train has no option “${unknown}”; settings go in { settings }`);
  for (const set of [data, test]) {
    const spare = "samples" in Object(set) && ["pixels", "shape"].find((key) => Reflect.get(set, key));
    if (spare) throw new Error(`${spare} has no effect beside samples: give images as { pixels, shape }`);
  }
  const listed = (set: Data, test: boolean) =>
    (Array.isArray(set) ? set : []).map((file) => {
      if (!(file instanceof Blob && file.name)) throw new Error("each data file must be a File, with a name");
      return { path: file.webkitRelativePath || file.name, file, test };
    });
  const reader = new Import();
  try {
    if (!Array.isArray(data)) addArrays(Object(data), false, reader);
    if (!Array.isArray(test)) addArrays(Object(test), true, reader);
    await gather([...listed(data, false), ...listed(test, true)], reader);
    const session = reader.read({ seed, ...read, ...("samples" in data && asGiven(read)) }, memory);
    const preview = reader.preview();
    if (read.test_share && !preview.split) warn(["test_share has no effect, as there is a test set"]);
    onData?.(preview);
    return session;
  } finally {
    reader.free();
  }
}

/** Does all the trials, and frees the assessment. */
async function reportOf(
  assessment: Assessment | undefined,
  signal?: AbortSignal,
): Promise<Report | undefined> {
  try {
    for (let trials = assessment?.advance(0); trials && trials.done < trials.total; ) {
      await breathe();
      signal?.throwIfAborted();
      trials = assessment?.advance(SLICE_MS);
    }
    return assessment?.report();
  } finally {
    assessment?.free();
  }
}

/** Trains a model in this thread, in short steps. Rejects with the signal's reason when aborted. */
export async function train(data: Data, options: TrainOptions = {}): Promise<TrainedModel> {
  const { preset, settings: changes = {}, folds, controls, signal, onProgress, ...reading } = options;
  await startCore();
  signal?.throwIfAborted();
  if (folds !== undefined && !(Number.isInteger(folds) && folds >= 2))
    throw new Error("folds must be a whole number from 2");
  const session = await openSession(data, settingsOf(preset ?? "fast", changes).seed, reading);
  try {
    const settings = settingsOf(preset ?? session.defaultPreset(defined(changes), "fast"), changes);
    warn(session.checkUsed(defined(changes), settings));
    const withControls = controls ?? session.dataset().shape.kind === "table";
    if (folds) session.holdOut(undefined);
    const inFolds = folds
      ? await reportOf(Assessment.ofFolds(session, settings, folds, withControls), signal)
      : undefined;
    let history: Accuracy[] = [];
    let progress = session.start(settings);
    for (;;) {
      onProgress?.(progress, history);
      await breathe();
      signal?.throwIfAborted();
      if (progress.stage === "done") break;
      const advance = session.advance(SLICE_MS);
      [progress, history] = [advance.progress, history.concat(advance.epochs)];
    }
    const report = inFolds ?? (await reportOf(Assessment.ofRun(session, withControls), signal));
    return Object.assign(openModel(session.model()), { report });
  } finally {
    session.free();
  }
}
