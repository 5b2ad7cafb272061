import { isBrowser } from "@/core/checks/variants";
import type { ConditionResult, Report } from "@/core/evidence/report";
import { withApproval } from "@/core/gate/apply-gate";
import { withConditionRules } from "@/core/portals/rules";
import type { Transaction } from "@/db/client";
import type { Run } from "@/db/schema/runs";
import { findBuild } from "../builds/find-builds";
import { selectConditionRuns } from "../conditions/condition-runs";

/** A stored report, with what was decided after it: the portal's rules about conditions, and the approval of its pictures. */
export async function settledReport(
  tx: Transaction,
  { id, buildId, report: stored }: Pick<Run, "id" | "buildId" | "report">,
): Promise<Report | null> {
  const waits = buildId && stored?.gate?.rules.some(({ status }) => status === "waiting");
  const report = stored && waits && (await findBuild(tx, buildId)).approvedBy ? withApproval(stored) : stored;
  if (!report?.portal) return report;
  const results = (await selectConditionRuns(tx, id)).flatMap(
    ({ verdict, summary, condition, ...run }): ConditionResult[] =>
      verdict && !isBrowser(condition) ? [{ ...run, condition, verdict, summary: summary ?? "" }] : [],
  );
  const codes = report.findings.map(({ code }) => code);
  return { ...report, portal: withConditionRules(report.portal, results, codes) };
}
