import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Report } from "@/core/evidence/report";
import { withGate } from "@/core/gate/apply-gate";
import { report as plainReport } from "@/e2e/support/runs";
import { TOURED } from "@/e2e/support/toured";
import { concludeChecks } from "./check/conclude";
import { junitXml } from "./check/junit";
import { uncheckedReport } from "./check/unchecked-report";
import { reportPage } from "./report-page/report-page";
import { folderNames } from "./saved-run/folder-names";
import { jsonLine } from "./terminal/plain-text";
import { ProgressDisplay } from "./terminal/progress-display";
import { summarize } from "./terminal/summary";

/** A report in which every text that a game or a user can choose is `text`. */
const reportOf = (text: string, verdict: Report["verdict"] = "broken"): Report => ({
  ...uncheckedReport({ target: text, device: "desktop", seed: 1, durationMs: 1500 }, text),
  verdict,
  summary: text,
  engine: text,
  route: [text],
  clip: text,
  film: [{ path: text, label: text, phase: "load", elapsedMs: 1 }],
  controls: [{ kind: "click", input: text, confidence: 90, evidence: [text] }],
  findings: [
    {
      code: text,
      severity: "error",
      message: text,
      fix: text,
      details: [text],
      evidence: [text],
      stack: [{ file: text, line: 1, function: text }],
      steps: [text],
    },
  ],
  map: {
    screens: [text, text].map((label) => ({ label, picture: text })),
    moves: [{ from: 0, to: 1, label: text }],
  },
  earlierFaults: [{ code: text, message: text, status: "fixed" }],
  comparison: {
    changes: [text],
    pictures: [{ label: text, before: text, after: text, marked: text, changedShare: 0.1 }],
  },
  model: {
    name: text,
    usage: { calls: 2, inputTokens: 2000, outputTokens: 100, cost: 0.0075 },
    foundWayIn: true,
    review: {
      summary: text,
      scores: [{ name: "clarity", score: 70, reason: text, frames: [text] }],
      faults: [{ description: text, frames: [text] }],
      reused: false,
    },
  },
  log: [{ elapsedMs: 1, source: "console", level: "error", text }],
  actions: [{ elapsedMs: 1, phase: "load", action: text, reasoning: text, outcome: text }],
  decisions: [{ elapsedMs: 1, phase: "load", decision: text, reasoning: text, confidence: null }],
});

const awkwardText = fc.string({
  minLength: 1,
  unit: fc.constantFrom(
    "<script>",
    '"',
    "'",
    "&",
    "]]>",
    "\u001b[2J",
    "\u009b",
    "\u0000",
    "\r",
    "\n",
    "\u202e",
    "\ud800",
    "é",
  ),
});
const tagsOf = (source: string) => source.replace(/[^<>"']/g, "");

test("no text changes the structure of the report page or the JUnit file", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(tagsOf(reportPage(reportOf(text)))).toBe(tagsOf(reportPage(reportOf("plain"))));
      const xml = junitXml([reportOf(text)]);
      expect(tagsOf(xml)).toBe(tagsOf(junitXml([reportOf("plain")])));
      expect(xml).not.toMatch(/(?![\r\n\t])[\p{Cc}\p{Cs}]|&(?!#\d+;)/u);
    }),
    { seed: 1 },
  );
});

test("no text reaches a terminal as an escape or as a line of its own", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const report = reportOf(text);
      expect(summarize(report) + jsonLine(report)).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
      expect(summarize(report).split("\n")).toHaveLength(summarize(reportOf("plain")).split("\n").length);
      expect(JSON.parse(jsonLine(report))).toEqual(report);
    }),
    { seed: 1 },
  );
});

test("the report page loads pictures only from its own folder", () => {
  expect(reportPage(reportOf("https://other.test/a.png"))).not.toMatch(/(src|href)="(?!\.\/)/);
});

test("a finding's stack and steps are in the terminal, the page and JUnit", () => {
  for (const output of [summarize(TOURED), reportPage(TOURED), junitXml([TOURED])])
    expect(output).toMatch(
      /Uncaught TypeError.*at build \(src\/level\.ts:112\).*\(game\.wasm\).*at index\.html:9.*To see it:.*Hold ArrowLeft/s,
    );
});

test("what was reached, and what became of earlier faults, is in the terminal and the page", () => {
  for (const output of [summarize(TOURED), reportPage(TOURED)])
    expect(output).toMatch(
      /fixed.*still there.*not reached.*restarted, next level.*312 s.*41.*71%.*Game over/s,
    );
  expect(reportPage(TOURED).match(/<image href="\.\/frames\//g)).toHaveLength(12);
});

test("JUnit counts failures by --fail-on, and inconclusive as an error", () => {
  const reports = (["playable", "degraded", "broken", "inconclusive"] as const).map((verdict) =>
    reportOf("a", verdict),
  );
  expect(junitXml(reports)).toContain('tests="4" failures="1" errors="1" time="6.000"');
  expect(
    junitXml(reports.map((each) => withGate(each, { fail_on: ["degraded"] }))).match(/<failure /g),
  ).toHaveLength(2);
});

test.each([
  [["playable", "degraded"], "broken", 0],
  [["playable", "degraded"], "degraded", 1],
  [["playable", "inconclusive"], "broken", 3],
  [["inconclusive", "broken"], "broken", 1],
  [["broken"], "degraded", 1],
] as const)("%j with --fail-on %s exits %i", async (verdicts, failOn, status) => {
  const checks = verdicts.map((verdict) => ({
    report: withGate(plainReport(verdict), { fail_on: [failOn] }),
  }));
  expect(await concludeChecks(checks, { json: true })).toBe(status);
});

test("each target gets a plain folder name of its own", () => {
  expect(folderNames(["https://a.test/Game/", "../a.zip", "a.zip", "."])).toEqual([
    "a-test-game",
    "a-zip",
    "a-zip-2",
    "game",
  ]);
});

test("progress shows a hint at once, phase changes at once, and is never silent for long", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines: string[] = [];
  const task = new ProgressDisplay({ write: (text) => lines.push(text) }).start("Opening");
  const progress = { phase: "load", progress: 0, hint: "acting", elapsedMs: 0 } as const;
  task.update({ ...progress, status: "started", message: "Loading\u001b[2J" });
  task.update({ ...progress, status: "in_progress", message: "Waiting" });
  vi.advanceTimersByTime(5000);
  task.end();
  vi.advanceTimersByTime(5000);
  expect(lines).toEqual([
    "  0.0s  thinking     Opening\n",
    "  0.0s  acting       load started: Loading\ufffd[2J\n",
    "  5.0s  acting       load: Waiting\n",
  ]);
});

test("a model's review is shown as its opinion, with its frames and what it cost", () => {
  const report = reportOf("seen.jpg");
  for (const output of [summarize(report), reportPage(report)]) {
    expect(output).toMatch(/The model.{1,6}s opinion/);
    expect(output).toContain("2 calls, 2,000 tokens in and 100 out, $0.0075");
  }
  expect(reportPage(report)).toMatch(/70 of 100 for clarity.*<img src="\.\/seen\.jpg"/);
  expect(reportPage({ ...report, model: undefined })).not.toContain("opinion");
});
