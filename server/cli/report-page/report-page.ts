import { revisionWords } from "@/core/builds/revision";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { Control, Method, Report } from "@/core/evidence/report";
import { SCORE_NAMES } from "@/core/evidence/report";
import { EARLIER_LEAD, METHOD_WORDS, REACHED_LEAD } from "@/core/reporting/words";
import { type Markup, markup } from "@/core/text/markup";
import { controlName, seconds, VERDICT_MARKS } from "../wording";
import { browsersCard, conditionsCard, gateCard, portalCard } from "./circumstance-cards";
import { findingCard } from "./finding-card";
import { modelCard, reviewCards } from "./model-cards";
import { facts, foldedTable, picture, pictures, section, tag } from "./parts";
import { patchCard } from "./patch-cards";
import { earlierFaultsCard, reachedCard } from "./reached-cards";
import { stepCard } from "./step-cards";
import { STYLES } from "./styles";

const PROOF_CAPTIONS = ["Without the input", "With the input", "What the input changed"];
const METHOD_LEADS: Record<Method, string> = {
  twin: "The same moment was reached twice, with an input and without. Only the input can explain the difference.",
  statistical: "This game does not repeat exactly, so spells with an input were compared with idle spells.",
  none: "Input was not tested.",
};

/** The whole report as one page. It has no scripts, and loads only the pictures beside it. */
export function reportPage(report: Report): string {
  const strip = report.film.map(({ path, label, elapsedMs }) =>
    picture(path, `${seconds(elapsedMs)} · ${label}`),
  );
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>${report.verdict}: ${report.target} · Playproof</title>
<style>${STYLES}</style>
</head>
<body><main>
<p class="top"><strong>Playproof</strong><span>${report.target}</span></p>
${verdictCard(report)}
${section("Gate", "The rules that this check had to meet.", [gateCard(report)])}
${section("Findings", "The cause of the verdict comes first.", report.findings.map(findingCard))}
${section("Earlier faults", EARLIER_LEAD, [earlierFaultsCard(report)])}
${section("What was reached", REACHED_LEAD, [reachedCard(report)])}
${section("Browsers", "Firefox and WebKit follow the route that Chromium found.", [browsersCard(report)])}
${section("Conditions", "Each is a check of its own. The mobile profile is Chromium, not iOS.", [conditionsCard(report)])}
${section(`Rules of ${report.portal?.title}`, "", [portalCard(report)])}
${section("Steps", "The template, step by step.", report.steps.map(stepCard))}
${section("Patches", "What healing tried, and what came of it.", report.patches.map(patchCard))}
${section("Film strip", report.route.length > 0 ? `The way in: ${report.route.join(" → ")}` : "", [
  strip.length > 0 && markup`<div class="card strip" tabindex="0">${strip}</div>`,
])}
${section("Controls", METHOD_LEADS[report.method], report.controls.map(controlCard))}
${section("Against the baseline", "What differs from the earlier run.", comparisonCards(report))}
${section("Scores", "From 0 to 100. Times are measured on the real clock.", [scoresCard(report)])}
${section("The model's opinion", "Not measured, and no part of the verdict or the scores above.", reviewCards(report))}
${section("Model usage", "", [modelCard(report)])}
${section("Logs", "What the page said, and what Playproof did and why.", logTables(report))}
</main></body>
</html>
`.source;
}

function verdictCard(report: Report): Markup {
  const still = report.thumbnail && picture(report.thumbnail, "The game, as Playproof saw it");
  return markup`<header class="card hero ${report.verdict}"><div>
<h1><span aria-hidden="true">${VERDICT_MARKS[report.verdict]}</span>${report.verdict}</h1>
<p class="reason">${report.summary}</p>
${facts([
  ["Confidence", `${report.confidence} of 100`],
  ["Tested by", METHOD_WORDS[report.method]],
  ["Took", seconds(report.durationMs)],
  ["Build", report.revision ? revisionWords(report.revision) : null],
  ["Device", report.device],
  ["Browser", BROWSER_TITLES[report.browser?.name ?? "chromium"]],
  ["Host", report.host ?? null],
  ["Engine", report.engine],
  ["Seed", report.seed],
])}</div>
${report.clip ? picture(report.clip, "The moments up to the failure") : still}</header>`;
}

function controlCard(control: Control, index: number): Markup {
  return markup`<details class="card"${index < 2 && markup` open`}>
<summary><kbd>${controlName(control)}</kbd><span class="soft">confidence ${control.confidence}</span></summary>
${pictures(control.evidence, control.evidence.length === PROOF_CAPTIONS.length ? PROOF_CAPTIONS : [])}</details>`;
}

function comparisonCards({ comparison }: Report): Markup[] {
  if (!comparison) return [];
  const changes =
    comparison.changes.length > 0 ? comparison.changes : ["No file, header or script has changed."];
  return [
    markup`<div class="card"><ul>${changes.map((change) => markup`<li>${change}</li>`)}</ul></div>`,
    ...comparison.pictures.map(({ label, before, after, marked, changedShare }) => {
      const captions = ["Baseline", "This run", `${(changedShare * 100).toFixed(1)}% of the picture differs`];
      return markup`<div class="card"><h3>${label}</h3>${pictures([before, after, marked], captions)}</div>`;
    }),
  ];
}

function scoresCard({ scores, metrics, played }: Report): Markup | false {
  const measured = SCORE_NAMES.map((name) => [name, scores[name]] as const).filter(
    ([, score]) => score !== null,
  );
  const shown = (value: number | null, format: (value: number) => string): string | null =>
    value === null ? null : format(value);
  const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;
  const milliseconds = (ms: number): string => `${ms.toFixed(1)} ms`;
  const dials = measured.map(([name, score]): [string, Markup] => [
    name.replace(/^./, (first) => first.toUpperCase()),
    markup`${score}<meter aria-label="${name}" max="100" low="50" high="89" optimum="100" value="${score}"></meter>`,
  ]);
  return (
    measured.length > 0 &&
    markup`<div class="card"><div class="scores">${facts(dials)}</div>${facts([
      ["First frame", shown(metrics.firstFrameMs, seconds)],
      ["Downloaded", shown(metrics.bytes, megabytes)],
      ["Time to play", shown(metrics.timeToPlayMs ?? null, seconds)],
      ["Requests", metrics.requests],
      ["Median frame", shown(metrics.frameMsMedian, milliseconds)],
      ["Slowest 5% of frames", shown(metrics.frameMsP95, milliseconds)],
      ["Frame cost", shown(metrics.frameCostMs ?? null, milliseconds)],
      ["Memory at most", shown(metrics.peakHeapBytes ?? null, megabytes)],
      ["Memory growth", shown(metrics.heapGrowthBytes, megabytes)],
      ["Played", played.gameMs > 0 ? `${seconds(played.gameMs)} in ${seconds(played.wallMs)}` : null],
    ])}</div>`
  );
}

function logTables({ phases, decisions, actions, log }: Report): (Markup | false)[] {
  return [
    foldedTable(
      "Log",
      ["Time", "Source", "Text"],
      log.map(({ elapsedMs, level, source, text }) => [
        seconds(elapsedMs),
        tag(level, `${source} ${level}`),
        text,
      ]),
    ),
    foldedTable(
      "Decisions",
      ["Time", "Phase", "Decision", "Reasoning", "Confidence"],
      decisions.map((row) => [
        seconds(row.elapsedMs),
        row.phase,
        row.decision,
        row.reasoning,
        row.confidence ?? "",
      ]),
    ),
    foldedTable(
      "Actions",
      ["Time", "Phase", "Action", "Reasoning", "Outcome"],
      actions.map((row) => [seconds(row.elapsedMs), row.phase, row.action, row.reasoning, row.outcome]),
    ),
    foldedTable(
      "Phases",
      ["Phase", "Status", "Attempts", "Took"],
      phases.map(({ name, status, attempts, durationMs }) => [
        name,
        tag(status),
        attempts,
        seconds(durationMs),
      ]),
    ),
  ];
}
