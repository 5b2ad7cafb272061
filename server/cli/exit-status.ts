import type { Verdict } from "@/core/evidence/report";

export const EXIT = { ok: 0, failed: 1, usage: 2, inconclusive: 3 } as const;

export const FAIL_ON = ["broken", "degraded"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** A mistake in what was typed. Its message says how to put it right. */
export class UsageError extends Error {}

export function fails(verdict: Verdict, failOn: FailOn): boolean {
  return verdict === "broken" || verdict === failOn;
}

export function exitStatusFor(verdicts: Verdict[], failOn: FailOn): number {
  if (verdicts.some((verdict) => fails(verdict, failOn))) return EXIT.failed;
  return verdicts.includes("inconclusive") ? EXIT.inconclusive : EXIT.ok;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
