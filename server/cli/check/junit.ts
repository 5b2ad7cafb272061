import { revisionWords } from "@/core/builds/revision";
import type { Finding, Report } from "@/core/evidence/report";
import { statusOfReport } from "@/core/gate/apply-gate";
import type { GateRule } from "@/core/gate/gate";
import { numbered, stackLines } from "@/core/reporting/words";
import { type Markup, markup } from "@/core/text/markup";

const inSeconds = (ms: number): string => (ms / 1000).toFixed(3);

const fails = (report: Report): boolean => ["failed", "waiting"].includes(statusOfReport(report));
const errs = (report: Report): boolean => statusOfReport(report) === "unknown";

/** One test case for each target. What does not pass its gate is a failure, and `inconclusive` is an error. */
export function junitXml(reports: Report[]): string {
  const [failures, errors] = [reports.filter(fails).length, reports.filter(errs).length];
  const time = inSeconds(reports.reduce((sum, { durationMs }) => sum + durationMs, 0));
  const totals = markup`name="playproof" tests="${reports.length}" failures="${failures}" errors="${errors}" time="${time}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals}>${reports.map(testCase)}
  </testsuite>
</testsuites>
`.source;
}

function findingText({ severity, code, message, fix, details = [], stack, steps = [] }: Finding): string {
  return [
    `${severity} ${code}: ${message}`,
    ...details,
    ...stackLines(stack).map((line) => `  ${line}`),
    ...(steps.length > 0 ? ["To see it:", ...numbered(steps).map((line) => `  ${line}`)] : []),
    `Fix: ${fix}`,
  ].join("\n  ");
}

function ruleText({ status, rule, measured, details = [] }: GateRule): string {
  return [`${status} ${rule} (${measured})`, ...(status === "pass" ? [] : details)].join("\n  ");
}

function testCase(report: Report): Markup {
  const { verdict, summary, findings, revision, gate: { rules = [] } = {} } = report;
  const text = [
    `${verdict} (confidence ${report.confidence}): ${summary}`,
    ...(revision ? [`Build: ${revisionWords(revision)}`] : []),
    ...rules.map(ruleText),
    ...findings.map(findingText),
  ].join("\n");
  // A game that plays can fail only by a rule.
  const unmet =
    verdict === "playable" && rules.find(({ status }) => status === "fail" || status === "waiting");
  const cause = unmet
    ? markup`type="${unmet.name}" message="${unmet.rule} (${unmet.measured})"`
    : markup`type="${findings[0]?.code ?? verdict}" message="${summary}"`;
  let result = markup`<system-out>${text}</system-out>`;
  if (fails(report)) result = markup`<failure ${cause}>${text}</failure>`;
  if (errs(report)) result = markup`<error ${cause}>${text}</error>`;
  return markup`
    <testcase classname="playproof.${report.device}" name="${report.target}" time="${inSeconds(report.durationMs)}">
      ${result}
    </testcase>`;
}
