import type { Control, Method, Verdict } from "@/core/evidence/report";
import type { ModelUsage } from "@/core/model/model";
import type { StepOpinion } from "@/core/model/opinion";
import { plural } from "@/core/text/text";

/** Each verdict has a shape as well as a colour. */
export const VERDICT_MARKS: Record<Verdict, string> = {
  playable: "✔",
  degraded: "▲",
  broken: "✖",
  inconclusive: "?",
};

export const METHOD_WORDS: Record<Method, string> = {
  twin: "tested with twins",
  statistical: "tested statistically",
  none: "input not tested",
};

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

export function controlName({ kind, input }: Control): string {
  return kind === "key" ? input : `${kind} ${input}`;
}

export const OPINION_WORDS: Record<StepOpinion["answer"], string> = {
  yes: "The model's opinion is yes",
  no: "The model's opinion is no",
  "no-model": "Not judged",
  unanswered: "The model did not answer",
};

export function usageWords({ calls, inputTokens, outputTokens, cost }: ModelUsage): string {
  if (calls === 0) return "no calls";
  const tokens = `${inputTokens.toLocaleString("en-US")} tokens in and ${outputTokens.toLocaleString("en-US")} out`;
  return `${plural(calls, "call")}, ${tokens}, ${cost === null ? "no prices set" : `$${cost.toFixed(4)}`}`;
}
