import type { Control, Method, Verdict } from "@/core/report";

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
