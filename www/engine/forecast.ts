// How long work takes on this device.

import type { Estimate, Progress } from "../../pkg/core.js";
import { cores } from "./device";

/** Work expected to take more seconds than this asks first. */
export const LONG = 180;

export const STAGES = ["pca", "features", "training"] as const;

/** Multiply-adds a second in each stage: a laptop's at first, and then as measured on this device. */
const speeds = [6e9, 1.2e10 * cores, 1.2e10];

/** A stage is timed for this many seconds before its speed is believed. */
const SETTLING = 0.7;

/** The seconds that the last `work` multiply-adds of a run take: by default, all of it. */
export function secondsFor(estimate: Estimate, work = Number.POSITIVE_INFINITY): number {
  let left = work;
  return estimate.work.reduceRight((seconds, stageWork, stage) => {
    const part = Math.min(left, stageWork);
    left -= part;
    return seconds + part / (speeds[stage] ?? 1);
  }, 0);
}

/** Times a run, leaving out its pauses, and learns the device's speeds from it. */
export class Stopwatch {
  private spent = 0;
  private since?: number = performance.now();
  private stageStart?: { stage: number; seconds: number; work: number };

  get seconds(): number {
    return (this.spent + (this.since === undefined ? 0 : performance.now() - this.since)) / 1000;
  }

  set running(running: boolean) {
    this.spent = 1000 * this.seconds;
    this.since = running ? performance.now() : undefined;
  }

  observe({ stage: name, work_left: work }: Progress): void {
    const stage = (STAGES as readonly string[]).indexOf(name);
    const [start, seconds] = [this.stageStart, this.seconds];
    if (start?.stage !== stage) this.stageStart = { stage, seconds, work };
    else if (stage >= 0 && seconds - start.seconds > SETTLING && work < start.work) {
      speeds[stage] = (start.work - work) / (seconds - start.seconds);
    }
  }
}
