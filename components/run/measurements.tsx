import clsx from "clsx";
import type { ReactNode } from "react";
import type { Report } from "@/core/evidence/report";
import { SCORE_NAMES } from "@/core/evidence/report";
import { capitalise, formatBytes, formatDuration } from "../ui/format";
import { Section } from "../ui/section";

export function Measurements({ report }: { report: Report }): ReactNode {
  const { metrics, played } = report;
  const frameTime = (ms: number): string => `${ms.toFixed(1)} ms`;
  const figures: [string, number | null, (value: number) => string][] = [
    ["First frame", metrics.firstFrameMs, formatDuration],
    ["Downloaded", metrics.bytes, formatBytes],
    ["Time to play", metrics.timeToPlayMs ?? null, formatDuration],
    ["Requests", metrics.requests, String],
    ["Frame time, median", metrics.frameMsMedian, frameTime],
    ["Frame time, 95th percentile", metrics.frameMsP95, frameTime],
    ["Frame cost", metrics.frameCostMs ?? null, frameTime],
    ["Memory at most", metrics.peakHeapBytes ?? null, formatBytes],
    ["Memory growth", metrics.heapGrowthBytes, formatBytes],
    [
      "Game time played",
      played.gameMs || null,
      (ms) => `${formatDuration(ms)} in ${formatDuration(played.wallMs)}`,
    ],
    ["Seed", report.seed, String],
  ];
  return (
    <Section title="Scores and measurements" lead="Load and frame times are measured on the real clock.">
      <div className="card divide-y">
        <ul className="grid grid-cols-3 gap-4 p-5 sm:grid-cols-6">
          {SCORE_NAMES.map((name) => (
            <ScoreRing key={name} name={name} score={report.scores[name]} />
          ))}
        </ul>
        <dl className="grid grid-cols-2 gap-4 p-5 sm:grid-cols-4">
          {figures.map(([name, value, format]) => (
            <div key={name}>
              <dt className="text-muted text-xs">{name}</dt>
              <dd className={value === null ? "text-muted" : "font-semibold tabular-nums"}>
                {value === null ? "Not measured" : format(value)}
              </dd>
            </div>
          ))}
        </dl>
        {report.route.length > 0 && (
          <div className="space-y-2 p-5">
            <h3 className="font-semibold">The way into play</h3>
            <ol className="wrap-anywhere list-decimal space-y-1 pl-5 marker:text-muted">
              {report.route.map((step, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a step may repeat, and the list never changes.
                <li key={index}>{step}</li>
              ))}
            </ol>
          </div>
        )}
      </div>
    </Section>
  );
}

function ScoreRing({ name, score }: { name: string; score: number | null }): ReactNode {
  return (
    <li className="flex flex-col items-center gap-1.5">
      <span className="relative grid size-14 place-items-center font-semibold text-base tabular-nums">
        <svg
          viewBox="0 0 36 36"
          className="absolute inset-0 -rotate-90 fill-none stroke-3"
          aria-hidden="true"
        >
          <circle cx="18" cy="18" r="16" className="stroke-sunken" />
          {score !== null && (
            <circle
              cx="18"
              cy="18"
              r="16"
              pathLength={100}
              strokeDasharray={`${score} 100`}
              className={ringTone(score)}
            />
          )}
        </svg>
        <span className={clsx(score === null && "font-normal text-muted text-xs")}>
          {score === null ? "n/a" : Math.round(score)}
        </span>
      </span>
      <span className="text-muted text-xs">{capitalise(name)}</span>
    </li>
  );
}

function ringTone(score: number): string {
  if (score >= 80) return "stroke-good";
  return score >= 50 ? "stroke-warn" : "stroke-bad";
}
