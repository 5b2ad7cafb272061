import type { ConditionResult, Finding, Report, Verdict } from "../evidence/report";
import { withConditionRules } from "../portals/rules";
import type { Condition } from "./conditions";

const WORST_FIRST: Verdict[] = ["broken", "inconclusive", "degraded", "playable"];

export function conditionFolder(condition: Condition): string {
  return `conditions/${condition}`;
}

export function resultOf(
  condition: Condition,
  { device, verdict, summary, findings }: Report,
): ConditionResult {
  return {
    condition,
    device,
    verdict,
    summary,
    code: verdict === "playable" ? null : (findings[0]?.code ?? null),
  };
}

/** One report for a check and its conditions' checks, whose evidence is in their folders. The worst verdict leads. */
export function withConditions(plain: Report, others: [Condition, Report][]): Report {
  const known = new Set(plain.findings.map(({ code }) => code));
  const isNews = ({ code, severity }: Finding, index: number, { verdict }: Report): boolean => {
    const isCause = index === 0 && verdict !== "playable" && verdict !== plain.verdict;
    return isCause || (!known.has(code) && (severity !== "note" || index === 0));
  };
  const parts = others.map(([condition, report]) => ({
    ...report,
    findings: report.findings
      .filter((entry, index) => isNews(entry, index, report))
      .map(
        (entry): Finding => ({
          ...entry,
          condition,
          evidence: entry.evidence.map((path) => `${conditionFolder(condition)}/${path}`),
        }),
      ),
  }));
  const [worst = plain, ...rest] = [plain, ...parts].sort(
    (a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict),
  );
  const { verdict, confidence, summary } = worst;
  const conditions = others.map(([condition, report]) => resultOf(condition, report));
  return {
    ...plain,
    verdict,
    confidence,
    summary,
    durationMs: parts.reduce((sum, { durationMs }) => sum + durationMs, plain.durationMs),
    findings: [worst, ...rest].flatMap(({ findings }) => findings),
    scores: {
      ...plain.scores,
      overall: verdict === "broken" ? 0 : verdict === "inconclusive" ? null : plain.scores.overall,
    },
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
