import { and, eq, gt } from "drizzle-orm";
import type { ProgressEvent } from "@/core/evidence/progress";
import type { Transaction } from "@/db/client";
import { runEvents } from "@/db/schema/run-records";
import { runs } from "@/db/schema/runs";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

/** A run's progress events after a number, in order. Refused when the workspace has no such run. */
export function listProgress(scope: Scope, runId: string, afterSeq: number): Promise<ProgressEvent[]> {
  return inScope(scope, async (tx) => {
    found(await tx.select({ id: runs.id }).from(runs).where(eq(runs.id, runId)), "run");
    return selectProgress(tx, runId, afterSeq);
  });
}

export async function selectProgress(tx: Transaction, runId: string, afterSeq = 0): Promise<ProgressEvent[]> {
  const rows = await tx
    .select({ event: runEvents.event })
    .from(runEvents)
    .where(and(eq(runEvents.runId, runId), gt(runEvents.seq, afterSeq)))
    .orderBy(runEvents.seq);
  return rows.map((row) => row.event);
}
