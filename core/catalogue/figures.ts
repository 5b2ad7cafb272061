import type { Report, Verdict } from "../evidence/report";
import { DAY, HOUR, startOf } from "../values/time";

/** Counts by `measure:name`. They add up across runs, games and days, which percentiles would not. */
export type Counts = Record<string, number>;

export const SPANS = { hour: HOUR, day: DAY };
export type Span = keyof typeof SPANS;

export const RANGE_NAMES = ["24h", "7d", "30d", "90d"] as const;
export type RangeName = (typeof RANGE_NAMES)[number];
const RANGES: Record<RangeName, [Span, number]> = {
  "24h": ["hour", 24],
  "7d": ["day", 7],
  "30d": ["day", 30],
  "90d": ["day", 90],
};

/** The hours or UTC days of a range, ending with the present one. */
export function periodsOf(range: RangeName, now: number): { span: Span; from: number; starts: number[] } {
  const [span, count] = RANGES[range];
  const from = startOf(SPANS[span], now) - (count - 1) * SPANS[span];
  return { span, from, starts: Array.from({ length: count }, (_, index) => from + index * SPANS[span]) };
}

/** Each bucket of a histogram is this much wider than the last, so a percentile is within 2.5% of the truth. */
const BUCKET_RATIO = 1.05;

function bucket(measure: "load" | "frame", ms: number | null): string[] {
  return ms === null ? [] : [`${measure}:${Math.round(Math.log(Math.max(ms, 1)) / Math.log(BUCKET_RATIO))}`];
}

/** The findings that decided a verdict or that a player would notice. */
export function findingCodesOf({ findings, verdict }: Pick<Report, "findings" | "verdict">): string[] {
  const telling = findings.filter(
    ({ severity }, index) => severity !== "note" || (verdict === "inconclusive" && index === 0),
  );
  return [...new Set(telling.map(({ code }) => code))];
}

export function noteCodesOf({ findings }: Pick<Report, "findings">): string[] {
  return [...new Set(findings.filter(({ severity }) => severity === "note").map(({ code }) => code))];
}

export function countsOf(run: {
  verdict: Verdict;
  firstFrameMs: number | null;
  frameMs: number | null;
  findingCodes: string[];
}): Counts {
  const keys = [
    `verdict:${run.verdict}`,
    ...bucket("load", run.firstFrameMs),
    ...bucket("frame", run.frameMs),
    ...run.findingCodes.map((code) => `finding:${code}`),
  ];
  return Object.fromEntries(keys.map((key) => [key, 1]));
}

export function addCounts(sum: Counts, more: Counts): Counts {
  for (const key in more) sum[key] = (sum[key] ?? 0) + (more[key] ?? 0);
  return sum;
}

export function entriesOf(counts: Counts, measure: string): [name: string, count: number][] {
  const prefix = `${measure}:`;
  return Object.keys(counts)
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), counts[key] ?? 0]);
}

/** By nearest rank. Null when nothing was measured. */
export function percentileOf(counts: Counts, measure: "load" | "frame", share: number): number | null {
  const buckets = entriesOf(counts, measure)
    .map(([index, count]) => ({ index: Number(index), count }))
    .sort((a, b) => a.index - b.index);
  let remaining = Math.ceil(share * buckets.reduce((sum, { count }) => sum + count, 0));
  for (const { index, count } of buckets) {
    remaining -= count;
    if (remaining <= 0) return Number((BUCKET_RATIO ** index).toPrecision(3));
  }
  return null;
}

export interface Figures extends Record<Verdict, number> {
  /** Of the runs that could tell, those that could be played. */
  playableShare: number | null;
  loadP50: number | null;
  loadP95: number | null;
  frameP50: number | null;
  frameP95: number | null;
}

export function figuresOf(counts: Counts): Figures {
  const runs = (verdict: Verdict): number => counts[`verdict:${verdict}`] ?? 0;
  const played = runs("playable") + runs("degraded");
  return {
    playable: runs("playable"),
    degraded: runs("degraded"),
    broken: runs("broken"),
    inconclusive: runs("inconclusive"),
    playableShare: played + runs("broken") > 0 ? played / (played + runs("broken")) : null,
    loadP50: percentileOf(counts, "load", 0.5),
    loadP95: percentileOf(counts, "load", 0.95),
    frameP50: percentileOf(counts, "frame", 0.5),
    frameP95: percentileOf(counts, "frame", 0.95),
  };
}
