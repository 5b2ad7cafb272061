import type { Counts } from "../catalogue/figures";
import { PATCH_TYPES, type PatchType } from "../healing/patch";
import { DAY } from "../values/time";
import type { PatchStatus } from "./status";

export const FIGURE_DAYS = 7;
const TRUST = { above: 0.8, leastRuns: 5 };

export const FIGURE_NAMES = [
  "patches_proposed_24h",
  "patches_applied_24h",
  "patches_auto_adopted_24h",
  "patch_success_rate",
  "avg_patch_confidence",
  "auto_adoption_rate",
  "templates_improved",
  "effectiveness",
] as const;
export type FigureName = (typeof FIGURE_NAMES)[number];

/** What each is, and what its sample is made of. */
export const FIGURE_MEANINGS: Record<FigureName, string> = {
  patches_proposed_24h: "Patches first proposed in 24 hours. Its sample is the runs with a template.",
  patches_applied_24h: "Patches applied in 24 hours. Its sample is the patches proposed or applied.",
  patches_auto_adopted_24h: "Patches applied by autopilot in 24 hours. Its sample is the patches applied.",
  patch_success_rate: "The share of later runs in which every patch held, over 7 days.",
  avg_patch_confidence: "The mean confidence of the patches proposed in 7 days.",
  auto_adoption_rate: "The share of the patches applied in 7 days that autopilot adopted.",
  templates_improved: "Templates with a patch that mostly held in 7 days, of those with later runs.",
  effectiveness: "Mean success rate times mean confidence, of the patches with later runs in 7 days.",
};

export interface Figure {
  /** Null for a rate or a mean of nothing. */
  value: number | null;
  sampleSize: number;
}

export interface PatchFigures extends Record<FigureName, Figure> {
  /** The most proposed first. */
  types: { type: PatchType; proposed: Figure; successRate: Figure }[];
}

export interface CountedPatch {
  templateId: string;
  type: PatchType;
  status: PatchStatus;
  confidence: number;
  createdAt: string;
  appliedAt: string | null;
  automatic: boolean;
  /** Later runs, in the days of the figures. */
  successes: number;
  failures: number;
  /** The same, without the runs that are counted under another patch: of any kind, and of its type. */
  once: Record<"all" | "type", Record<LaterOutcome, number>>;
}

export type LaterOutcome = "successes" | "failures";

/** The figures that sum several patches. */
const SUMS = ["all", "type", "pattern"] as const;
export type Sum = (typeof SUMS)[number];

export function repeatKey(sum: Sum, outcome: LaterOutcome): string {
  return `${sum}:${outcome}`;
}

/** For the patches of one run. In each sum the run is counted under one of them: one that failed, if any did. */
export function repeatsOf(tallies: { type: PatchType; pattern: string; outcome: LaterOutcome }[]): Counts[] {
  return tallies.map((tally) => {
    const repeated = SUMS.filter((sum) => {
      const alike = tallies.filter((other) => sum === "all" || other[sum] === tally[sum]);
      return tally !== (alike.find(({ outcome }) => outcome === "failures") ?? alike[0]);
    });
    return Object.fromEntries(repeated.map((sum) => [repeatKey(sum, tally.outcome), 1]));
  });
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, one) => total + one, 0);
}

function ratio(part: number, sampleSize: number): Figure {
  return { value: sampleSize > 0 ? part / sampleSize : null, sampleSize };
}

function mean(numbers: number[]): Figure {
  return ratio(sum(numbers), numbers.length);
}

function successRate(some: CountedPatch[], within: "all" | "type"): Figure {
  const runs = some.map(({ once }) => once[within]);
  return ratio(sum(runs.map((one) => one.successes)), sum(runs.map((one) => one.successes + one.failures)));
}

export function patchFiguresOf(all: CountedPatch[], runsInADay: number, now: number): PatchFigures {
  const within = (days: number, ...times: ("createdAt" | "appliedAt")[]): CountedPatch[] =>
    all.filter((patch) => times.some((time) => Date.parse(patch[time] ?? "") > now - days * DAY));
  const [proposed, applied] = [within(FIGURE_DAYS, "createdAt"), within(FIGURE_DAYS, "appliedAt")];
  const appliedToday = within(1, "appliedAt");
  const followed = all.filter(({ successes, failures }) => successes + failures > 0);
  const rate = mean(followed.map(({ successes, failures }) => successes / (successes + failures))).value;
  const confidence = mean(followed.map((one) => one.confidence)).value;
  const templates = (some: CountedPatch[]): number => new Set(some.map((one) => one.templateId)).size;
  const holding = followed.filter((one) => one.status === "applied" && one.successes > one.failures);
  const types = PATCH_TYPES.map((type) => ({
    type,
    proposed: { value: proposed.filter((one) => one.type === type).length, sampleSize: proposed.length },
    successRate: successRate(
      followed.filter((one) => one.type === type),
      "type",
    ),
  }));
  return {
    patches_proposed_24h: { value: within(1, "createdAt").length, sampleSize: runsInADay },
    patches_applied_24h: {
      value: appliedToday.length,
      sampleSize: within(1, "createdAt", "appliedAt").length,
    },
    patches_auto_adopted_24h: {
      value: appliedToday.filter((one) => one.automatic).length,
      sampleSize: appliedToday.length,
    },
    patch_success_rate: successRate(followed, "all"),
    avg_patch_confidence: mean(proposed.map((one) => one.confidence)),
    auto_adoption_rate: mean(applied.map((one) => Number(one.automatic))),
    templates_improved: { value: templates(holding), sampleSize: templates(followed) },
    effectiveness: {
      value: rate === null || confidence === null ? null : rate * confidence,
      sampleSize: followed.length,
    },
    types: types.sort((a, b) => b.proposed.value - a.proposed.value),
  };
}

export function isTrusted({ successRate, runs }: { successRate: number; runs: number }): boolean {
  return runs >= TRUST.leastRuns && successRate > TRUST.above;
}
