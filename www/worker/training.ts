import { transfer } from "comlink";
import { Assessment, FeatureMap, type Settings, TrainingSession } from "../../pkg/core.js";
import { release } from "../core/release";
import { WasmHandle } from "./wasm-handle";

/** The reservoir's inputs for some rows. */
export type Job = {
  piece: number;
  numbers: Uint32Array;
  width: number;
  inputs: Float32Array;
  periods: Uint32Array;
  centres: Float32Array;
};

/** A job's features, in 8 bits. */
export type Piece = { piece: number; integers: Int8Array; scales: Float32Array };

export const session = new WasmHandle<TrainingSession>("dataset");
const assessment = new WasmHandle<Assessment>("assessment");
const featureMap = new WasmHandle<FeatureMap>("reservoir");

export const trainingApi = {
  async loadMnist(images: Blob, labels: Blob, testImages: Blob, testLabels: Blob, memory: number) {
    const read = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
    const files = await Promise.all([read(images), read(labels), read(testImages), read(testLabels)]);
    session.set(TrainingSession.mnist(...files, memory));
    release(files);
    return session.get().dataset();
  },
  estimate: (settings: Settings) => session.get().estimate(settings),
  reservoirMemory: (settings: Settings) => session.get().reservoirMemory(settings),
  start: (settings: Settings) => session.get().start(settings),
  startSweep: (runs: Settings[]) => session.get().startSweep(runs),
  advance: (milliseconds: number) => session.get().advance(milliseconds),
  holdOut: (seed?: number) => session.get().holdOut(seed),
  chosen: () => session.get().settings(),
  outcome: () => session.get().outcome(),
  trainedModel: () => session.get().model(),
  samples: (indices: number[]) => indices.map((index) => session.get().sample(index)),

  assessFolds(settings: Settings, folds: number, controls: boolean): void {
    assessment.set(Assessment.ofFolds(session.get(), settings, folds, controls));
  },

  /** Gives whether the run was scored on any samples. */
  assessRun(controls: boolean): boolean {
    const begun = Assessment.ofRun(session.get(), controls);
    return Boolean(begun && assessment.set(begun));
  },

  advanceAssessment: (milliseconds: number) => assessment.get().advance(milliseconds),
  report: () => assessment.get().report(),

  lend(): Job | undefined {
    const job = session.get().lend();
    if (!job) return undefined;
    const { piece, numbers, width, inputs, periods, centres } = job;
    job.free();
    return transfer({ piece, numbers, width, inputs, periods, centres }, [inputs.buffer, centres.buffer]);
  },

  /** Gives the integers back to be filled again, as spent ones would pile up until they are collected. */
  accept({ piece, integers, scales }: Piece) {
    session.get().accept(piece, integers, scales);
    return transfer({ progress: session.get().progress(), spare: integers }, [integers.buffer]);
  },

  buildReservoir(settings: Settings, width: number, periods: Uint32Array): void {
    featureMap.set(new FeatureMap(settings, width, periods));
  },

  features({ piece, numbers, inputs, centres }: Job, spare?: Int8Array): Piece {
    const rows = featureMap.get().rows(inputs, numbers, centres, spare);
    const { integers, scales } = rows;
    rows.free();
    release([inputs, centres, ...(spare && spare !== integers ? [spare] : [])]);
    return transfer({ piece, integers, scales }, [integers.buffer]);
  },
};
