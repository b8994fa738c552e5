// What the job under way is doing, or how the last one ended.

import { css, html, nothing, type TemplateResult } from "lit";
import { STAGES, secondsFor } from "../../engine/forecast";
import { number, roughly } from "../../ui/format";
import { problem } from "../../ui/problem";
import { cost, type Plan } from "./plan";
import { finalScore, type Reused } from "./run";
import type { Job, Session } from "./session";

const STAGE_NAMES = ["Principal components", "Reservoir features", "Readout"];

const REUSED: Record<Reused, string> = {
  pca: "The principal components were reused from the last run.",
  features: "The features were reused from the last run, so only the readout was trained.",
};

export const statusStyles = css`
  .stages { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 0.6em; align-items: end; }
  .stages progress { margin-top: 0.3em; }
  .status { min-height: 1.5em; font-variant-numeric: tabular-nums; }
`;

function stages({ job, run, ending }: Session): TemplateResult {
  const progress = job?.progress;
  const over = progress ? progress.stage === "done" : !job && !ending && run?.result;
  const current = over ? STAGES.length : (STAGES as readonly unknown[]).indexOf(progress?.stage);
  const share = (stage: number): number =>
    progress && stage === current ? progress.done / progress.total : Number(stage < current);
  return html`<div class="stages small">${STAGE_NAMES.map(
    (name, stage) =>
      html`<label class=${stage === current ? "" : "muted"}>${name}<progress .value=${share(stage)}></progress></label>`,
  )}</div>`;
}

/** Changes only a few times in a run, so that it can be announced. */
function headline({ job, run, ending }: Session): string {
  if (!job) {
    if (ending || !run?.result) return ending?.failed ? "" : (ending?.text ?? "");
    return `Trained in ${Math.max(run.result.seconds, 0.1).toFixed(1)} s to ${finalScore(run)}.`;
  }
  if (job.control.signal.aborted) return "Cancelling…";
  if (job.asking && job.plan) return `This is a long run. ${cost(job.plan)}.`;
  if (job.control.paused) return "Paused.";
  if (job.trials) return job.name || run?.result ? "Training the controls…" : "Cross-validating…";
  if (!job.progress) return job.plan ? "Starting…" : "Loading the data…";
  const doing = { pca: "Finding the components", features: "Making the features" }[
    job.progress.stage as Reused
  ];
  return `${job.name ? `${job.name}: ` : ""}${doing ?? "Training the readout"}…`;
}

function detail({ progress, trials, plan, control }: Job): string {
  if (trials) return `${trials.done} of ${trials.total} fits done`;
  if (!progress || !plan) return "";
  const count = `${number(progress.done)} of ${number(progress.total)}`;
  const training = plan.settings.readout === "ridge" ? "" : `epoch ${count}`;
  const done = { pca: "", features: `${count} samples`, training, done: "" }[progress.stage];
  const left = control.paused ? "" : `about ${roughly(secondsFor(plan.estimate, progress.work_left))} left`;
  return [done, left].filter(Boolean).join(", ");
}

/** `next` is the plan for the settings on show, once the data is there to work it out. */
export function status(session: Session, next: Plan | undefined, hint: string): TemplateResult {
  const { job, run, ending } = session;
  const reused = job ? job.reused : ending ? undefined : run?.result?.reused;
  const plan = job ? job.plan : (next ?? run);
  const aside = job ? detail(job) : next ? `Next run, ${cost(next)}.` : hint;
  return html`
    ${job || run ? stages(session) : nothing}
    <p class="status">
      <span role="status">${headline(session)} ${reused ? REUSED[reused] : nothing}</span>
      <span class="muted">${aside}</span>
    </p>
    ${
      plan?.estimate.remade_count
        ? html`<p class="note">The features of ${number(plan.estimate.remade_count)} samples do not fit in memory,
            so they are made again in each epoch. That takes longer, and gives the same result.</p>`
        : nothing
    }
    ${problem(ending?.failed ? ending.text : undefined)}
  `;
}
