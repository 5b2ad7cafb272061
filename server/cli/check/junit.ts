import type { Finding, Report } from "@/core/evidence/report";
import { numbered, stackLines } from "@/core/reporting/words";
import { type Markup, markup } from "@/core/text/markup";
import { type FailOn, fails } from "../exit-status";

const inSeconds = (ms: number): string => (ms / 1000).toFixed(3);

/** One test case for each target. A verdict that fails is a failure, and `inconclusive` is an error. */
export function junitXml(reports: Report[], failOn: FailOn): string {
  const failures = reports.filter(({ verdict }) => fails(verdict, failOn)).length;
  const errors = reports.filter(({ verdict }) => verdict === "inconclusive").length;
  const time = inSeconds(reports.reduce((sum, { durationMs }) => sum + durationMs, 0));
  const totals = markup`name="playproof" tests="${reports.length}" failures="${failures}" errors="${errors}" time="${time}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals}>${reports.map((report) => testCase(report, failOn))}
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

function testCase(report: Report, failOn: FailOn): Markup {
  const { verdict, summary, findings } = report;
  const text = [
    `${verdict} (confidence ${report.confidence}): ${summary}`,
    ...findings.map(findingText),
  ].join("\n");
  const cause = markup`type="${findings[0]?.code ?? verdict}" message="${summary}"`;
  let result = markup`<system-out>${text}</system-out>`;
  if (fails(verdict, failOn)) result = markup`<failure ${cause}>${text}</failure>`;
  if (verdict === "inconclusive") result = markup`<error ${cause}>${text}</error>`;
  return markup`
    <testcase classname="playproof.${report.device}" name="${report.target}" time="${inSeconds(report.durationMs)}">
      ${result}
    </testcase>`;
}
