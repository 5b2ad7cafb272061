import type { ConditionResult, Report } from "../evidence/report";
import { withConditionRules } from "../portals/rules";
import type { Condition } from "./conditions";
import { causeOf, withFurtherChecks } from "./further-checks";

export function conditionFolder(condition: Condition): string {
  return `conditions/${condition}`;
}

export function resultOf(condition: Condition, report: Report): ConditionResult {
  const { device, verdict, summary } = report;
  return { condition, device, verdict, summary, code: causeOf(report) };
}

/** One report for a check and its conditions' checks, whose evidence is in their folders. */
export function withConditions(plain: Report, others: [Condition, Report][]): Report {
  const conditions = others.map(([condition, report]) => resultOf(condition, report));
  return {
    ...withFurtherChecks(
      plain,
      others.map(([condition, report]) => ({
        report,
        folder: conditionFolder(condition),
        mark: { condition },
      })),
    ),
    conditions,
    ...(plain.portal && {
      portal: withConditionRules(
        plain.portal,
        conditions,
        plain.findings.map(({ code }) => code),
      ),
    }),
  };
}
