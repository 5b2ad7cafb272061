import { eq, sql } from "drizzle-orm";
import { isBrowser, type Variant } from "@/core/checks/variants";
import type { ConditionResult, Report } from "@/core/evidence/report";
import { withConditionRules } from "@/core/portals/rules";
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

/** A plain run's report is stored before its conditions end, so the portal's rules about them are settled as it is read. */
export async function settledReport(
  tx: Transaction,
  { id, report }: Pick<Run, "id" | "report">,
): Promise<Report | null> {
  if (!report?.portal) return report;
  const results = (await selectConditionRuns(tx, id)).flatMap(
    ({ verdict, summary, condition, ...run }): ConditionResult[] =>
      verdict && !isBrowser(condition) ? [{ ...run, condition, verdict, summary: summary ?? "" }] : [],
  );
  const codes = report.findings.map(({ code }) => code);
  return { ...report, portal: withConditionRules(report.portal, results, codes) };
}
