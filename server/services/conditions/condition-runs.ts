import { eq, sql } from "drizzle-orm";
import type { Variant } from "@/core/checks/variants";
import type { Transaction } from "@/db/client";
import { type Run, runs } from "@/db/schema/runs";

export interface ConditionRun extends Pick<Run, "id" | "device" | "status" | "verdict" | "summary"> {
  condition: Variant;
  /** The cause of any verdict but `playable`. */
  code: string | null;
}

/** The runs that followed a plain one. */
export function selectConditionRuns(tx: Transaction, plainRunId: string): Promise<ConditionRun[]> {
  const { id, device, status, verdict, summary } = runs;
  return tx
    .select({
      id,
      device,
      status,
      verdict,
      summary,
      condition: sql<Variant>`${runs.condition}`,
      code: sql<
        string | null
      >`case when ${verdict} <> 'playable' then coalesce(${runs.report} #>> '{findings,0,code}', ${runs.findingCodes}[1]) end`,
    })
    .from(runs)
    .where(eq(runs.plainRunId, plainRunId))
    .orderBy(runs.createdAt);
}
