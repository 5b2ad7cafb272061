import type { GateStatus } from "@/core/gate/gate";

export const EXIT = { ok: 0, failed: 1, usage: 2, inconclusive: 3 } as const;

export const EXIT_FOR: Record<GateStatus, number> = {
  passed: EXIT.ok,
  failed: EXIT.failed,
  waiting: EXIT.failed,
  unknown: EXIT.inconclusive,
};

/** A mistake in what was typed. Its message says how to put it right. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
