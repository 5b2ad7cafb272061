import { inArray, sql } from "drizzle-orm";
import { type Fault, withFaults } from "@/core/alerts/fault-notice";
import type { Notice } from "@/core/alerts/notice";
import { runs } from "@/db/schema/runs";
import { inScope, type Scope } from "../scope";

/** Read as a message is sent, so that stacks are stored with their runs alone and are pruned with them. */
export async function addFaults(scope: Scope, notice: Notice): Promise<Notice> {
  const runIds = notice.games.flatMap(({ runId, outcome }) => (runId && !outcome ? [runId] : []));
  if (runIds.length === 0 || notice.incident?.kind === "stale") return notice;
  const rows = await inScope(scope, (tx) =>
    tx
      .select({ id: runs.id, cause: sql<string | null>`${runs.report} #>> '{findings,0}'` })
      .from(runs)
      .where(inArray(runs.id, runIds)),
  );
  return withFaults(
    notice,
    new Map(rows.map(({ id, cause }): [string, Fault] => [id, JSON.parse(cause ?? "{}")])),
  );
}
