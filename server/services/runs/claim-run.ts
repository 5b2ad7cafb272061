import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { runActions, runControls, runDecisions } from "@/db/schema/run-records";
import { ACTIVE_STATUSES, type Run, runs } from "@/db/schema/runs";
import { hasRoom } from "@/server/platform/storage/disk-space";
import type { RunAttempt } from "../evidence/locations";
import { inScope, type Scope } from "../scope";

/** Begins a new attempt, which fences out any earlier one. Undefined when the run has ended. */
export async function claimRun(scope: Scope, runId: string): Promise<Run | undefined> {
  const withoutPictures = !(await hasRoom(scope.platform.config));
  return inScope(scope, async (tx) => {
    const [run] = await tx
      .update(runs)
      .set({
        status: "running",
        attempt: sql`${runs.attempt} + 1`,
        startedAt: sql`now()`,
        thumbnail: null,
        withoutPictures,
      })
      .where(and(eq(runs.id, runId), inArray(runs.status, ACTIVE_STATUSES)))
      .returning();
    if (!run) return undefined;
    if (run.attempt > 1) {
      // Progress events stay, because listeners count on their numbers.
      for (const table of [runActions, runDecisions, runControls]) {
        await tx.delete(table).where(eq(table.runId, runId));
      }
    }
    await scope.platform.bus.signal(tx, { type: "changed", runId });
    return run;
  });
}

/** Matches the run only while this attempt still holds it. */
export function heldBy(attempt: RunAttempt): SQL | undefined {
  return and(eq(runs.id, attempt.id), eq(runs.attempt, attempt.attempt), eq(runs.status, "running"));
}
