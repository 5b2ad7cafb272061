import { VERDICTS } from "@/core/evidence/report";
import type { Figures, Period } from "../api/monitoring";
import { capitalise, formatCount, formatDuration } from "../ui/format";

type RunFigure = Exclude<keyof Period, "from" | "to">;

/** One period's figures. */
export type Point<Key extends string> = { from: string; to: string } & Record<Key, number | null>;

export interface Series<Key extends string = RunFigure> {
  key: Key;
  label: string;
  colour: string;
  /** Dashed or hatched, so that colour is never the only sign. */
  patterned?: boolean;
}

export interface Chart<Key extends string = RunFigure> {
  title: string;
  kind: "bars" | "lines" | "share";
  series: Series<Key>[];
  format(value: number): string;
}

const LABELS: Record<Figures["span"], Intl.DateTimeFormatOptions> = {
  hour: { hour: "2-digit", minute: "2-digit" },
  day: { day: "numeric", month: "short", timeZone: "UTC" },
};

export function periodLabels(span: Figures["span"]): (from: string) => string {
  return (from) => new Date(from).toLocaleString(undefined, LABELS[span]);
}

export function runCount(period: Period): number {
  return VERDICTS.reduce((sum, verdict) => sum + period[verdict], 0);
}

/** Rounded down, so that 100% means that nothing was broken. */
export function formatShare(share: number): string {
  return `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

const COLOURS = { playable: "good", degraded: "warn", broken: "bad", inconclusive: "line-strong" };
const colour = (name: string): string => `var(--color-${name})`;

function percentiles(measure: "load" | "frame"): Series[] {
  return [
    { key: `${measure}P50`, label: "Median", colour: colour("accent") },
    { key: `${measure}P95`, label: "95th percentile", colour: colour("warn"), patterned: true },
  ];
}

export const CHARTS: Chart[] = [
  {
    title: "Playable share",
    kind: "share",
    series: [{ key: "playableShare", label: "Playable or degraded", colour: colour("good") }],
    format: formatShare,
  },
  {
    title: "Runs by verdict",
    kind: "bars",
    series: VERDICTS.map((key) => ({
      key,
      label: capitalise(key),
      colour: colour(COLOURS[key]),
      patterned: key === "broken",
    })),
    format: formatCount,
  },
  { title: "Load time", kind: "lines", series: percentiles("load"), format: formatDuration },
  { title: "Frame time", kind: "lines", series: percentiles("frame"), format: (ms) => `${ms} ms` },
];
