// What a run will cost.

import type { Estimate, Settings } from "../../../pkg/core.js";
import { secondsFor } from "../../engine/forecast";
import type { Trainer } from "../../engine/trainer";
import { number, roughly } from "../../ui/format";

export type Plan = { settings: Settings; estimate: Estimate };

export async function plan(trainer: Trainer, settings: Settings): Promise<Plan> {
  return { settings, estimate: await trainer.estimate(settings) };
}

export function cost({ estimate }: Plan): string {
  const [samples, features] = [number(estimate.train_count), number(estimate.features)];
  const megabytes = number(Math.ceil(estimate.bytes / 1e6));
  return `${samples} samples × ${features} features: about ${roughly(secondsFor(estimate))} and ${megabytes}\u00a0MB`;
}
