import { plays } from "@/core/checks/check-plan";
import type { Report } from "@/core/evidence/report";

export interface Outcome {
  name: string;
  /** Null for a healthy game. */
  code: string | null;
  report: Report;
}

/** A game may survive its fault, and is then rightly `degraded`. */
function isRight({ code, report: { verdict, findings } }: Outcome): boolean {
  if (!code) return plays(verdict);
  return (verdict === "broken" || verdict === "degraded") && findings[0]?.code === code;
}

export function hostTables(outcomes: Outcome[]): string {
  const [healthy, faulty] = [outcomes.filter(({ code }) => !code), outcomes.filter(({ code }) => code)];
  const called = (verdict: string, among: Outcome[]): number =>
    among.filter(({ report }) => report.verdict === verdict).length;
  return [
    "# Hosts and conditions\n\n| Figure | Measured | Target |\n|---|---|---|",
    `| The right cause comes first | ${faulty.filter(isRight).length} of ${faulty.length} | 90% or more |`,
    `| Faulty games called playable | ${called("playable", faulty)} | |`,
    `| Healthy games that pass | ${healthy.filter(isRight).length} of ${healthy.length} | |`,
    `| Healthy games called broken | ${called("broken", healthy)} | none |\n`,
    ...outcomes
      .filter((outcome) => !isRight(outcome) || (!outcome.code && outcome.report.verdict === "degraded"))
      .map(({ name, report }) => `- ${name}: ${report.verdict}. ${report.summary}`),
  ].join("\n");
}
