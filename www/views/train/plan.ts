// What a run will cost.

import type { Estimate, Settings } from "../../../pkg/core.js";
import { memoryBudget } from "../../engine/device";
import { secondsFor } from "../../engine/forecast";
import type { Trainer } from "../../engine/trainer";
import { number, roughly } from "../../ui/format";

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

export function cost({ estimate }: Plan): string {
  const [samples, features] = [number(estimate.train_count), number(estimate.features)];
  const megabytes = number(Math.ceil(estimate.bytes / 1e6));
  return `${samples} samples × ${features} features: about ${roughly(secondsFor(estimate))} and ${megabytes}\u00a0MB`;
}
