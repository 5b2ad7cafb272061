import { revisionWords } from "@/core/builds/revision";
import { unmeasuredBy } from "@/core/checks/browser-results";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { InteractionOutcome } from "@/core/engine/plan";
import type { EarlierFault, Finding, Report, Severity, Verdict } from "@/core/evidence/report";
import { SCORE_NAMES } from "@/core/evidence/report";
import { GATE_WORDS } from "@/core/gate/apply-gate";
import type { GateRule } from "@/core/gate/gate";
import { describeTried } from "@/core/healing/proof";
import { coverageFacts, EARLIER_WORDS, numbered, reachedWords, stackLines } from "@/core/reporting/words";
import { plural } from "@/core/text/text";
import { controlName, METHOD_WORDS, OPINION_WORDS, seconds, usageWords, VERDICT_MARKS } from "../wording";
import { paint, type Style } from "./paint";
import { plainLine, shorten } from "./plain-text";

const VERDICT_STYLES: Record<Verdict, Style> = {
  playable: "green",
  degraded: "yellow",
  broken: "red",
  inconclusive: "cyan",
};
const SEVERITY_STYLES: Record<Severity, Style> = { error: "red", warning: "yellow", note: "dim" };
const STEP_STYLES: Record<InteractionOutcome["status"], Style> = {
  passed: "green",
  healed: "yellow",
  failed: "red",
  skipped: "dim",
};
const RULE_STYLES: Record<GateRule["status"], Style> = {
  pass: "green",
  fail: "red",
  waiting: "yellow",
  unchecked: "dim",
};
const EARLIER_STYLES: Record<EarlierFault["status"], Style> = {
  fixed: "green",
  "still-there": "red",
  "not-reached": "dim",
};
const DETAILS_SHOWN = 3;
const CALLS_SHOWN = 5;

/** A report for a person at a terminal. */
export function summarize(report: Report, reportPage?: string): string {
  const { verdict, model, coverage, map } = report;
  const scores = SCORE_NAMES.flatMap((name) =>
    report.scores[name] === null ? [] : [`${name} ${report.scores[name]}`],
  );
  const rows: [string, string | null | undefined][] = [
    ["Confidence", `${report.confidence}, ${METHOD_WORDS[report.method]}, in ${seconds(report.durationMs)}`],
    [
      "Browser",
      report.unmeasured &&
        report.browser &&
        `${BROWSER_TITLES[report.browser.name]} ${report.browser.version}`,
    ],
    ...unmeasuredBy(report).map((line): [string, string] => ["Unmeasured", line]),
    ["Build", report.revision && revisionWords(report.revision)],
    ["Host", report.host],
    ["Engine", report.engine],
    ["Reached", reachedWords(report.reached)],
    [
      "Coverage",
      coverage &&
        coverageFacts(coverage)
          .map((fact) => fact.join(" ").toLowerCase())
          .join(", "),
    ],
    [
      "Map",
      map && map.screens.length > 0
        ? `${plural(map.screens.length, "screen")}: ${shorten(map.screens.map(({ label }) => label).join(", "), 200)}`
        : null,
    ],
    ["Way in", report.route.join(" > ")],
    [
      "Controls",
      report.controls.map((control) => `${controlName(control)} (${control.confidence})`).join(", "),
    ],
    ["Scores", scores.join(", ")],
    ...(report.comparison?.changes ?? []).map((change): [string, string] => ["Changed", change]),
    ...report.patches.map((patch): [string, string] => [
      "Patch",
      `${describeTried(patch)} (${patch.risk} risk, ${patch.confidence})`,
    ]),
    [
      "Model",
      model && `${model.name}: ${usageWords(model.usage)}${model.foundWayIn ? "; it found the way in" : ""}`,
    ],
    ["Report", reportPage],
  ];
  const heading = paint(VERDICT_STYLES[verdict], `${VERDICT_MARKS[verdict]} ${verdict.toUpperCase()}`);
  return [
    "",
    `${paint("bold", heading)}  ${plainLine(report.target)}`,
    `  ${plainLine(report.summary)}`,
    ...report.findings.flatMap(findingLines),
    ...earlierLines(report),
    ...(report.steps.length > 0 ? ["", ...report.steps.flatMap(stepLines)] : []),
    ...browserLines(report),
    ...conditionLines(report),
    ...portalLines(report),
    ...gateLines(report),
    ...reviewLines(report),
    "",
    ...rows.flatMap(([name, value]) =>
      value ? [`  ${paint("dim", name.padEnd(11))} ${plainLine(value)}`] : [],
    ),
    "",
  ].join("\n");
}

export function tally(reports: Report[]): string {
  const counts = Object.keys(VERDICT_MARKS).flatMap((verdict) => {
    const { length } = reports.filter((report) => report.verdict === verdict);
    return length > 0 ? [`${length} ${verdict}`] : [];
  });
  return `\n${reports.length} targets: ${counts.join(", ")}\n`;
}

function earlierLines({ earlierFaults = [] }: Report): string[] {
  const lines = earlierFaults.map(
    ({ status, code, message }) =>
      `  ${paint(EARLIER_STYLES[status], EARLIER_WORDS[status].padEnd(12))} ${plainLine(code)}: ${shorten(plainLine(message), 200)}`,
  );
  return lines.length > 0 ? ["", "  Earlier faults, played again", ...lines] : [];
}

function browserLines({ browsers = [] }: Report): string[] {
  const lines = browsers.map(
    ({ name, version, verdict, code }) =>
      `  ${paint(VERDICT_STYLES[verdict], verdict.padEnd(12))} ${plainLine(`${BROWSER_TITLES[name]} ${version ?? ""}`)}${code ? `: ${plainLine(code)}` : ""}`,
  );
  return lines.length > 0 ? ["", ...lines] : [];
}

function conditionLines({ conditions = [] }: Report): string[] {
  const lines = conditions.map(
    ({ condition, device, verdict, code }) =>
      `  ${paint(VERDICT_STYLES[verdict], verdict.padEnd(12))} ${condition} on ${device === "mobile" ? "mobile (Chromium, not iOS)" : device}${code ? `: ${plainLine(code)}` : ""}`,
  );
  return lines.length > 0 ? ["", ...lines] : [];
}

function portalLines({ portal }: Report): string[] {
  if (!portal) return [];
  return [
    "",
    `  Rules of ${plainLine(portal.title)}${portal.asOf && `, as of ${portal.asOf}`}`,
    ...portal.rules.map(
      ({ status, rule, measured }) =>
        `  ${paint(RULE_STYLES[status], status.padEnd(12))} ${plainLine(rule)}: ${shorten(plainLine(measured), 120)}`,
    ),
  ];
}

function gateLines({ gate }: Report): string[] {
  if (!gate) return [];
  return [
    "",
    `  ${paint("bold", GATE_WORDS[gate.status])}`,
    ...gate.rules.map(
      ({ status, rule, measured }) =>
        `  ${paint(RULE_STYLES[status], status.padEnd(12))} ${plainLine(`${rule} (${measured})`)}`,
    ),
  ];
}

function reviewLines({ model }: Report): string[] {
  if (!model?.review) return [];
  const { summary, scores, faults, reused } = model.review;
  const line = (name: string, text: string, frames: string[]): string =>
    `    ${name.padEnd(12)} ${shorten(plainLine(text), 200)}${frames.length > 0 ? paint("dim", ` (${plainLine(frames.join(", "))})`) : ""}`;
  return [
    "",
    `  The model's opinion${reused ? ", from an earlier run of the same files" : ""} (no part of the verdict)`,
    `    ${shorten(plainLine(summary), 400)}`,
    ...scores.map(({ name, score, reason, frames }) => line(`${name} ${score}`, reason, frames)),
    ...faults.map(({ description, frames }) => line("fault", description, frames)),
  ];
}

function stepLines({ index, status, description, opinion, results = [] }: InteractionOutcome): string[] {
  return [
    `  ${paint(STEP_STYLES[status], status.padEnd(8))} ${index + 1}. ${shorten(plainLine(description), 120)}`,
    ...(opinion
      ? [`              ${OPINION_WORDS[opinion.answer]}: ${shorten(plainLine(opinion.reason), 200)}`]
      : []),
    ...results.map((result) => paint("dim", `              ${shorten(plainLine(result), 120)}`)),
  ];
}

function findingLines({
  severity,
  code,
  message,
  fix,
  details = [],
  stack = [],
  steps = [],
}: Finding): string[] {
  const indented = (line: string): string => `      ${shorten(plainLine(line), 340)}`;
  return [
    "",
    `  ${paint(SEVERITY_STYLES[severity], `${severity} ${plainLine(code)}`)}: ${plainLine(message)}`,
    ...details
      .slice(0, DETAILS_SHOWN)
      .map((detail) => paint("dim", `    ${shorten(plainLine(detail), 200)}`)),
    ...stackLines(stack.slice(0, CALLS_SHOWN)).map(indented),
    ...(steps.length > 0 ? ["    To see it:", ...numbered(steps).map(indented)] : []),
    ...(fix ? [`    Fix: ${plainLine(fix)}`] : []),
  ];
}
