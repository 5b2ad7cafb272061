import type { ZodType } from "zod";

export type ModelPurpose = "way-in" | "goal" | "question" | "review" | "test";

export interface ModelFailure {
  code:
    | "timeout"
    | "rate-limited"
    | "refused"
    | "malformed"
    | "unauthorised"
    | "unreachable"
    | "over-budget"
    | "error";
  /** A sentence for a report. It never holds the key. */
  message: string;
}

export interface ModelQuestion<Answer> {
  purpose: ModelPurpose;
  /** Ours alone: no word of the game's goes here. */
  instructions: string;
  text: string;
  /** JPEG. */
  pictures: Uint8Array[];
  schema: ZodType<Answer>;
  signal?: AbortSignal;
}

export type ModelReply<Answer> = { answer: Answer; failure?: undefined } | { failure: ModelFailure };

/** One question that was sent, with its retries. */
export interface ModelCall {
  purpose: ModelPurpose;
  inputTokens: number;
  outputTokens: number;
  /** In US dollars. Null if the model's prices are not set. */
  cost: number | null;
  durationMs: number;
  failure: ModelFailure["code"] | null;
}

export interface ModelUsage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  cost: number | null;
}

/** A vision model, with one check's budget. */
export interface Model {
  /** `provider/model`. */
  readonly name: string;
  /** Whether it is to review frames, beside guiding play. */
  readonly reviews: boolean;
  /** One list that grows, so a copy of the model shares it. */
  readonly calls: readonly ModelCall[];
  /** Rejects only if the question's signal aborts. */
  ask<Answer>(question: ModelQuestion<Answer>): Promise<ModelReply<Answer>>;
}

export function addUsage(a: ModelUsage, b: ModelUsage): ModelUsage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
  };
}

export function usageOf(calls: readonly ModelCall[]): ModelUsage {
  const none = { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };
  return calls.reduce<ModelUsage>((usage, call) => addUsage(usage, { ...call, calls: 1 }), none);
}
