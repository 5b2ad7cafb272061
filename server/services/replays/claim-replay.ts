import { and, eq, inArray, sql } from "drizzle-orm";
import { ACTIVE_STATUSES, type Replay, type Run, replays, runs } from "@/db/schema/runs";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Begins a new attempt, which fences out any earlier one. Undefined when the replay has ended. */
export function claimReplay(
  scope: Scope,
  replayId: string,
): Promise<{ replay: Replay; run: Run } | undefined> {
  return inScope(scope, async (tx) => {
    const [replay] = await tx
      .update(replays)
      .set({ status: "running", attempt: sql`${replays.attempt} + 1`, startedAt: sql`now()` })
      .where(and(eq(replays.id, replayId), inArray(replays.status, ACTIVE_STATUSES)))
      .returning();
    if (!replay) return undefined;
    await scope.platform.bus.signal(tx, { type: "changed", runId: replay.runId });
    return { replay, run: found(await tx.select().from(runs).where(eq(runs.id, replay.runId)), "run") };
  });
}
