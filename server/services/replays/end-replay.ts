import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { ReplayResult } from "@/core/evidence/report";
import { ACTIVE_STATUSES, type Replay, replays } from "@/db/schema/runs";
import { storable } from "@/db/storable";
import { continueTrace } from "../builds/trace-fault";
import { inScope, type Scope } from "../scope";

type ReplayAttempt = Pick<Replay, "id" | "attempt">;

export function completeReplay(scope: Scope, replay: ReplayAttempt, result: ReplayResult): Promise<void> {
  return settle(scope, heldBy(replay), "completed", result);
}

export function failReplay(scope: Scope, replay: ReplayAttempt, reason: string): Promise<void> {
  return settle(scope, heldBy(replay), "failed", unknownResult(reason));
}

/** Ends a replay that the queue has given up. */
export function abandonReplay(scope: Scope, replayId: string): Promise<void> {
  const result = unknownResult("Playproof was interrupted each time it tried this replay. Try again.");
  return settle(scope, eq(replays.id, replayId), "failed", result);
}

function heldBy(replay: ReplayAttempt): SQL | undefined {
  return and(eq(replays.id, replay.id), eq(replays.attempt, replay.attempt));
}

function unknownResult(summary: string): ReplayResult {
  return { outcome: "unknown", summary, original: null, replayed: null, clip: null };
}

function settle(
  scope: Scope,
  where: SQL | undefined,
  status: Replay["status"],
  result: ReplayResult,
): Promise<void> {
  return inScope(scope, async (tx) => {
    const [replay] = await tx
      .update(replays)
      .set({ status, result: storable(result), finishedAt: sql`now()` })
      .where(and(where, inArray(replays.status, ACTIVE_STATUSES)))
      .returning();
    if (!replay) return;
    await continueTrace(scope, tx, replay);
    await scope.platform.bus.signal(tx, { type: "changed", runId: replay.runId });
  });
}
