import { eq, sql } from "drizzle-orm";
import { isActive, runs } from "@/db/schema/runs";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { auditRun } from "./audit-run";

/** Final at once: a worker that has the run can write no more, and one that takes its job finds nothing to do. */
export function cancelRun(scope: Scope, runId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const rows = await tx.select({ status: runs.status }).from(runs).where(eq(runs.id, runId)).for("update");
    const { status } = found(rows, "run");
    if (status === "cancelled") return;
    if (!isActive(status)) throw new Refusal("CONFLICT", "This run has already ended.");
    await tx
      .update(runs)
      .set({
        status: "cancelled",
        summary: "This run was cancelled before it reached a verdict.",
        finishedAt: sql`now()`,
      })
      .where(eq(runs.id, runId));
    await auditRun(scope, tx, "cancelled", runId);
    await scope.platform.bus.signal(tx, { type: "cancelled", runId });
  });
}
