import { revisionWords } from "@/core/builds/revision";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { Finding, Report } from "@/core/evidence/report";
import { GATE_WORDS, statusOfReport, worstStatus } from "@/core/gate/apply-gate";
import { FIGURE_NAMES, FIGURES, figureWords } from "@/core/gate/budgets";
import type { GateRule } from "@/core/gate/gate";
import { numbered, stackLines } from "@/core/reporting/words";
import { oneLine, plural } from "@/core/text/text";
import type { Checked } from "./checked";

/** GitHub takes a comment of 65,536 characters. */
const MAX_LENGTH = 60_000;
const SHOWN = { findings: 6, lines: 20, changes: 10 };
const MARKS = { passed: "✅", failed: "❌", waiting: "⏸️", unknown: "❔" };
const RULE_WORDS: Record<GateRule["status"], string> = {
  pass: "Passed",
  fail: "**Failed**",
  waiting: "**Waits**",
  unchecked: "Not checked",
};

// Whatever a game or a person wrote goes in as code, where it is no link, mention, markup or GitLab quick action.

function code(text: string): string {
  return `\` ${oneLine(text, 300).replaceAll("`", "'")} \``;
}

function block(lines: string[]): string[] {
  const shown = lines.slice(0, SHOWN.lines).map((line) => `  ${oneLine(line, 300).replaceAll("`", "'")}`);
  return shown.length > 0 ? [["```text", ...shown, "```"].join("\n")] : [];
}

function table(headings: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "¦")).join(" | ")} |`;
  return rows.length > 0 ? [[headings, headings.map(() => "---"), ...rows].map(line).join("\n")] : [];
}

function findingParts({ severity, code: name, message, details = [], stack, steps = [] }: Finding): string[] {
  const toSeeIt = steps.length > 0 ? ["To see it:", ...numbered(steps)] : [];
  return [
    `**${severity}** ${code(name)} ${code(message)}`,
    ...block([...details, ...stackLines(stack), ...toSeeIt]),
  ];
}

function reportParts({ report, pageUrl }: Checked): string[] {
  const { verdict, gate, comparison, findings } = report;
  const rules = gate?.rules ?? [];
  const figures = FIGURE_NAMES.flatMap((name) => {
    const words = figureWords(name, report);
    return words && !rules.some((rule) => rule.name === name) ? [`${FIGURES[name].title}: ${words}`] : [];
  });
  const further = [
    ...(report.browsers ?? []).map(({ name, verdict }) => [BROWSER_TITLES[name] ?? code(name), verdict]),
    ...(report.conditions ?? []).map(({ condition, verdict }) => [code(condition), verdict]),
  ];
  const told = findings.slice(0, SHOWN.findings);
  // A rule's details are often those of a finding too.
  const said = new Set(told.flatMap(({ message, details = [] }) => [message, ...details]));
  const unsaid = rules
    .flatMap(({ status, details = [] }) => (status === "pass" ? [] : details))
    .filter((line) => !said.has(line));
  const changes = comparison?.changes ?? [];
  const more = changes.length - SHOWN.changes;
  const link =
    pageUrl && URL.parse(pageUrl)?.href.replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return [
    `#### ${MARKS[statusOfReport(report)]} ${code(report.target)} on ${report.device}: ${verdict}`,
    code(report.summary),
    ...table(
      ["Rule", "Result", "Measured"],
      rules.map(({ rule, status, measured }) => [rule, RULE_WORDS[status], measured]),
    ),
    ...block(unsaid),
    ...table(["Also checked", "Verdict"], further),
    ...told.flatMap(findingParts),
    ...(findings.length > told.length
      ? [`And ${plural(findings.length - told.length, "more finding")}.`]
      : []),
    ...(figures.length > 0 ? [`${figures.join(". ")}.`] : []),
    ...(changes.length > 0
      ? [
          "**Changed since the baseline**",
          ...block([...changes.slice(0, SHOWN.changes), ...(more > 0 ? [`And ${more} more.`] : [])]),
        ]
      : [
          comparison
            ? "No file has changed since the baseline."
            : "There is no baseline to compare with yet.",
        ]),
    ...(link
      ? [`[See the evidence${gate?.status === "waiting" ? ", and approve the pictures" : ""}](${link})`]
      : []),
  ];
}

/** One line, in Playproof's own words alone. */
export function headlineOf(reports: Report[]): string {
  const status = worstStatus(reports.map(statusOfReport));
  const reasons = reports
    .filter((report) => statusOfReport(report) === status)
    .flatMap(({ verdict, findings, gate }) => {
      if (verdict === "broken" || status === "unknown") return [`${verdict} (${findings[0]?.code})`];
      const unmet =
        gate?.rules.filter((rule) => rule.status === (status === "failed" ? "fail" : "waiting")) ?? [];
      return unmet.length > 0 ? unmet.map(({ rule, measured }) => `${rule} (${measured})`) : [verdict];
    });
  const unchecked = reports
    .flatMap(({ gate }) => gate?.rules ?? [])
    .filter((rule) => rule.status === "unchecked").length;
  const caveat = status === "passed" && unchecked > 0 ? [`${plural(unchecked, "rule")} not checked`] : [];
  return `${GATE_WORDS[status]}: ${[...new Set(reasons), ...caveat].join("; ")}`;
}

/** For a job's summary and a pull request's comment. What fails comes first, and what does not fit is counted. */
export function markdownOf(checks: Checked[]): string {
  const reports = checks.map(({ report }) => report);
  const revision = reports.find((report) => report.revision)?.revision;
  const passes = ({ report }: Checked): number => Number(statusOfReport(report) === "passed");
  const parts = [`### Playproof: ${GATE_WORDS[worstStatus(reports.map(statusOfReport))]}`];
  if (revision) parts.push(`Build: ${code(revisionWords(revision))}`);
  let length = 0;
  for (const [index, check] of checks.toSorted((a, b) => passes(a) - passes(b)).entries()) {
    const section = reportParts(check).join("\n\n");
    length += section.length + 2;
    if (length > MAX_LENGTH)
      return `${parts.join("\n\n")}\n\nThe job's log has ${plural(checks.length - index, "more report")}.\n`;
    parts.push(section);
  }
  return `${parts.join("\n\n")}\n`;
}
