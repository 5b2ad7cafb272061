import { inArray, sql } from "drizzle-orm";
import { type Fault, withFaults } from "@/core/alerts/fault-notice";
import type { Notice } from "@/core/alerts/notice";
import { runs } from "@/db/schema/runs";
import { traceOf } from "../builds/trace-fault";
import { summaryColumns } from "../runs/run-summary";
import { inScope, type Scope } from "../scope";

/** Read as a message is sent, so that stacks are stored with their runs alone and are pruned with them. */
export async function addFaults(scope: Scope, notice: Notice): Promise<Notice> {
  const runIds = notice.games.flatMap(({ runId, outcome }) => (runId && !outcome ? [runId] : []));
  if (runIds.length === 0 || notice.incident?.kind === "stale") return notice;
  const faults = await inScope(scope, async (tx) => {
    const rows = await tx
      .select({
        run: { ...summaryColumns, buildId: runs.buildId },
        cause: sql<string | null>`${runs.report} #>> '{findings,0}'`,
      })
      .from(runs)
      .where(inArray(runs.id, runIds));
    const byRun = new Map<string, Fault>();
    for (const { run, cause } of rows)
      byRun.set(run.id, {
        ...JSON.parse(cause ?? "{}"),
        revision: run.revision,
        trace: await traceOf(tx, run),
      });
    return byRun;
  });
  return withFaults(notice, faults);
}
