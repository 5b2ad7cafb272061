import type { StepResult } from "../evidence/report";
import type { StepOpinion } from "../model/opinion";
import type { InteractionStep } from "../template/steps";

/** A template's steps, with its variables filled in. */
export interface InteractionPlan {
  steps: InteractionStep[];
  /** Values that must appear in no report, log or picture. */
  secrets: string[];
  /** Sending its forms twice does no harm. */
  repeatable: boolean;
}

export type FailureReason =
  | "not-found"
  | "ambiguous"
  | "covered"
  | "disabled"
  | "no-effect"
  | "wrong-value"
  | "untrue"
  | "rejected"
  | "timeout"
  | "invalid-step";

/** Something on the screen that a step weighed. */
export interface Candidate {
  ref: string;
  text: string;
  role: string;
  /** From 0 to 1. */
  score: number;
}

/** What is most likely to get a failed step through. */
export interface RecoveryHint {
  action: "change-text" | "be-specific" | "dismiss-dialog" | "wait-longer" | "change-value" | "check-page";
  message: string;
}

export interface StepFailure {
  reason: FailureReason;
  message: string;
  candidates: Candidate[];
  hint: RecoveryHint;
  screenshot: string | null;
}

/** How one step went. Pictures are paths in the run's evidence. */
export interface InteractionOutcome extends StepResult {
  description: string;
  attempts: number;
  durationMs: number;
  before: string | null;
  after: string | null;
  failure: StepFailure | null;
  /** What a workflow found, best first. */
  results?: string[];
  /** For a step that only a model can judge. It never has a `failure`. */
  opinion?: StepOpinion;
}

const HINTS: Record<FailureReason, RecoveryHint> = {
  "not-found": {
    action: "wait-longer",
    message: "If it comes later, raise timeout_ms. If it has gone, the game may be broken.",
  },
  ambiguous: { action: "be-specific", message: "Give more of the text, a role or a selector." },
  covered: { action: "dismiss-dialog", message: "Add a step that closes what lies over it." },
  disabled: { action: "check-page", message: "Check what the page needs before it enables this." },
  "no-effect": {
    action: "check-page",
    message: "Check that the control has its handler. If it is meant to show nothing, add verify: false.",
  },
  "wrong-value": { action: "change-value", message: "Check that the field allows this value." },
  untrue: {
    action: "check-page",
    message:
      "Try the expression in the browser's console at this point. If it holds later, raise timeout_ms.",
  },
  rejected: {
    action: "change-value",
    message: "Check the values that the form was given, and the server behind it.",
  },
  timeout: { action: "wait-longer", message: "Raise the step's timeout_ms." },
  "invalid-step": { action: "be-specific", message: "Correct the step." },
};

export function hintFor(reason: FailureReason, candidates: Candidate[]): RecoveryHint {
  if (reason !== "not-found" || candidates.length === 0) return HINTS[reason];
  const shown = candidates.slice(0, 3).map(({ text }) => `"${text}"`);
  return {
    action: "change-text",
    message: `The screen has ${shown.join(", ")}. If it was renamed, change the step. ${HINTS[reason].message}`,
  };
}
