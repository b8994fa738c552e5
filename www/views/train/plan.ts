// What a run will cost, and how long it has left.

import type { Estimate, Progress, Settings } from "../../../pkg/core.js";
import { cores, memoryBudget } from "../../engine/device";
import type { Trainer } from "../../engine/trainer";
import { number } from "../../ui/format";

export const STAGES = ["pca", "features", "training"] as const;

/** Multiply-adds a second in each stage: a laptop's at first, and then as measured on this device. */
const speeds = [6e9, 1.2e10 * cores, 1.2e10];

/** A stage is timed for this many seconds before its speed is believed. */
const SETTLING = 0.7;

/** `wanted` is set if memory allows fewer samples than were asked for. */
export type Plan = { settings: Settings; estimate: Estimate; wanted?: number };

/** The run on as many samples as fit in memory. If none do, starting it gets the core's refusal. */
export async function plan(trainer: Trainer, settings: Settings): Promise<Plan> {
  const budget = memoryBudget();
  const whole = { settings, estimate: await trainer.estimate(settings) };
  if (whole.estimate.bytes <= budget) return whole;
  const available = (await trainer.dataset()).train_count - settings.validation;
  const wanted = Math.min(settings.samples || available, available);
  const unit = wanted > 2000 ? 100 : 1;
  let best: Plan = whole;
  for (let [low, high] = [unit > 1 ? 0 : 9, Math.ceil(wanted / unit)]; high - low > 1; ) {
    const middle = (low + high) >> 1;
    const fewer = { ...settings, samples: middle * unit };
    const estimate = await trainer.estimate(fewer);
    if (estimate.bytes <= budget) [low, best] = [middle, { settings: fewer, estimate, wanted }];
    else high = middle;
  }
  return best;
}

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

/** A length of time, no more exactly than it is known. */
export function roughly(seconds: number): string {
  if (seconds < 90) return `${seconds < 20 ? Math.ceil(seconds) || 1 : 5 * Math.round(seconds / 5)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800
    ? `${Math.round(seconds / 3600)} hours`
    : `${number(Math.round(seconds / 86_400))} days`;
}

export function cost({ estimate }: Plan): string {
  const [samples, features] = [number(estimate.train_count), number(estimate.features)];
  const megabytes = number(Math.ceil(estimate.bytes / 1e6));
  return `${samples} samples × ${features} features: about ${roughly(secondsFor(estimate))} and ${megabytes} MB`;
}
