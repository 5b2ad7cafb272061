import type { Finding, Report, Verdict } from "../evidence/report";

const WORST_FIRST: Verdict[] = ["broken", "inconclusive", "degraded", "playable"];

/** A check that followed the first, under a condition or in another browser. */
export interface FurtherCheck {
  report: Report;
  /** Where its evidence is, inside the first one's. */
  folder: string;
  /** What its findings are marked with. */
  mark: Pick<Finding, "condition" | "browser">;
}

export function causeOf({ verdict, findings }: Report): string | null {
  return verdict === "playable" ? null : (findings[0]?.code ?? null);
}

/** One report for them all. The worst verdict leads. */
export function withFurtherChecks(first: Report, others: FurtherCheck[]): Report {
  const known = new Set(first.findings.map(({ code }) => code));
  const isNews = ({ code, severity }: Finding, index: number, { verdict }: Report): boolean => {
    const isCause = index === 0 && verdict !== "playable" && verdict !== first.verdict;
    return isCause || (!known.has(code) && (severity !== "note" || index === 0));
  };
  const parts = others.map(({ report, folder, mark }) => ({
    ...report,
    findings: report.findings
      .filter((entry, index) => isNews(entry, index, report))
      .map(
        (entry): Finding => ({
          ...entry,
          ...mark,
          evidence: entry.evidence.map((path) => `${folder}/${path}`),
        }),
      ),
  }));
  const [worst = first, ...rest] = [first, ...parts].sort(
    (a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict),
  );
  const { verdict, confidence, summary } = worst;
  return {
    ...first,
    verdict,
    confidence,
    summary,
    durationMs: parts.reduce((sum, { durationMs }) => sum + durationMs, first.durationMs),
    findings: [worst, ...rest].flatMap(({ findings }) => findings),
    scores: {
      ...first.scores,
      overall: verdict === "broken" ? 0 : verdict === "inconclusive" ? null : first.scores.overall,
    },
  };
}
