// What is known of one run, and how its scores are written.

import type { Accuracy, DatasetInfo, Outcome, Report, Settings } from "../../../pkg/core.js";
import type { Records } from "../../state/records";
import { percent } from "../../ui/format";
import type { Data } from "./data";
import type { Plan } from "./plan";

export type Curve = { name: string; history: Accuracy[] };

/** The last stage that was kept from an earlier run. */
export type Reused = "pca" | "features";

export type Run = Plan & {
  /** The settings with what the run chose. */
  chosen?: Settings;
  /** 0 unless it is scored by cross-validation. The model itself then learns from every row. */
  folds: number;
  data: Data;
  dataset: DatasetInfo;
  history: Accuracy[];
  overlays: Map<string, Curve>;
  outcome?: Outcome;
  report?: Report;
  /** Whether a later run, which gave no model, has taken its place in the worker. */
  isReplaced?: boolean;
  /** Set when the run has ended, or was cancelled after an epoch or more. */
  result?: { model: Records["model"]; seconds: number; reused?: Reused };
};

export const hasClasses = (run?: Run): boolean => run?.dataset.classes.length !== 0;

export const scoredOn = (run?: Run): string =>
  run?.folds ? "Cross-validated" : run?.settings.validation ? "Validation" : "Test";

/** The score on samples that were not trained on. */
export const unseenScore = (run?: Run): number | undefined =>
  (run?.folds ? run.report?.score.value : run?.history.at(-1)?.test) ?? undefined;

/** An accuracy, or an R². */
export const scoreText = (run: Run | undefined, score?: number, digits = 2): string =>
  score === undefined ? "–" : hasClasses(run) ? percent(score, digits) : score.toFixed(3);

/** Such as "97.21%" or "R² 0.874". */
export const finalScore = (run: Run): string =>
  `${hasClasses(run) ? "" : "R² "}${scoreText(run, unseenScore(run) ?? run.history.at(-1)?.train)}`;

/** Such as "MNIST digits, crystal, 11 qubits, 97.21%". */
export function modelName(run: Run): string {
  const { reservoir, readout, qubits, epochs } = run.chosen ?? run.settings;
  const parts = [
    run.data.name,
    reservoir,
    reservoir !== "pixels" && `${qubits} qubits`,
    readout !== "ridge" && run.history.length < epochs && `stopped at epoch ${run.history.length}`,
    finalScore(run),
  ];
  return parts.filter(Boolean).join(", ");
}
