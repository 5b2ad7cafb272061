import type { Control } from "./report";

export const PHASES = ["load", "discovery", "exploration", "evaluation"] as const;
export type Phase = (typeof PHASES)[number];
export type Hint = "thinking" | "acting" | "summarizing";

/** What the agent says of its progress. */
export interface Progress {
  phase: Phase;
  status: "started" | "in_progress" | "completed" | "failed";
  /** 0-100, over the whole run. */
  progress: number;
  /** The operation under way, in words. */
  message: string;
  hint: Hint;
  elapsedMs: number;
  /** `screenshot` is a path in the run's evidence. */
  evidence?: { screenshot?: string; action?: string };
}

/** The public progress event, as it is stored and streamed. */
export interface ProgressEvent extends Omit<Progress, "evidence"> {
  testId: string;
  seq: number;
  /** ISO 8601. */
  timestamp: string;
  evidence?: { screenshotUrl?: string; action?: string };
}

export interface ActionRecord {
  elapsedMs: number;
  phase: Phase;
  action: string;
  reasoning: string;
  outcome: string;
}

export interface DecisionRecord {
  elapsedMs: number;
  phase: Phase;
  decision: string;
  reasoning: string;
  confidence: number | null;
}

/** Everything the agent tells its host while it runs. The host throttles and stores. */
export type AgentEvent =
  | { type: "progress"; progress: Progress }
  | { type: "action"; action: ActionRecord }
  | { type: "decision"; decision: DecisionRecord }
  /** May come again for the same `kind` and `input`, with more proof. */
  | { type: "control"; control: Control }
  /** The live picture, as JPEG. It is not evidence and is not stored. */
  | { type: "picture"; jpeg: Uint8Array };
