import type { ModelUsage } from "./model";

// What a model thinks. Pictures are paths in the run's evidence, and every text is untrusted.

export const REVIEW_SCORES = ["visuals", "clarity", "feedback"] as const;

export interface Review {
  summary: string;
  /** 0-100 each. */
  scores: { name: (typeof REVIEW_SCORES)[number]; score: number; reason: string; frames: string[] }[];
  faults: { description: string; frames: string[] }[];
  /** It was written for an earlier run of the same files, whose frames these are. */
  reused: boolean;
}

/** The answer to an `expect_visual` step, or whether a `play` step's goal was reached. */
export interface StepOpinion {
  /** `no-model`: none is configured. `unanswered`: the model failed, or could not tell. */
  answer: "yes" | "no" | "no-model" | "unanswered";
  reason: string;
}

/** A model's part in a run. */
export interface ModelReport {
  name: string;
  usage: ModelUsage;
  /** It found the way into play, in this run or in the one whose route was followed. */
  foundWayIn: boolean;
  review: Review | null;
}

export const NO_MODEL: StepOpinion = { answer: "no-model", reason: "No vision model is configured." };

export function statusOf({ answer }: StepOpinion): "passed" | "failed" | "skipped" {
  return answer === "yes" ? "passed" : answer === "no" ? "failed" : "skipped";
}
