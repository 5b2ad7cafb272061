import type { Count } from "@/bench/figures";
import { needsRepair, REPAIR_TYPES } from "./cases";
import type { Trial, TriedPatch } from "./results";

const REPAIRED_PERCENT = 95;
const WRONG_PERCENT = 1;
const MIN_CASES = { repair: 200, noPatch: 100 };

export type Outcome =
  "adopted" | "awaits review" | "missed" | "left alone" | "wrongly proved" | "wrongly adopted";

export interface Target {
  name: string;
  target: string;
  measured: Count | number;
  /** Null when nothing was measured. */
  met: boolean | null;
}

export function outcomeOf({ type, patches, usedTarget }: Trial): Outcome {
  const proved = patches.filter((patch) => patch.proved);
  if (proved.length > 0 && needsRepair(type) && usedTarget)
    return proved.every(({ adopted }) => adopted) ? "adopted" : "awaits review";
  if (patches.some(({ adopted }) => adopted)) return "wrongly adopted";
  if (proved.length > 0) return "wrongly proved";
  return needsRepair(type) ? "missed" : "left alone";
}

export function countOf(trials: Trial[], ...outcomes: Outcome[]): Count {
  return { hits: trials.filter((trial) => outcomes.includes(outcomeOf(trial))).length, total: trials.length };
}

export const repaired = (trials: Trial[]): Count => countOf(trials, "adopted", "awaits review");

/** A wait that was proved beside the true repair, in a page that is no slower than before. */
export const hasNeedlessWait = ({ type, patches }: Trial): boolean =>
  type !== "slowed" && patches.some((patch) => patch.proved && patch.type === "wait_tuning");

/** Where no patch is right, any pass is wrong. */
export function baselineCounts(
  trials: Trial[],
  name: "exact" | "nearest",
): { repaired: Count; wrong: Count } {
  const measured = trials.filter(({ baselines }) => baselines);
  const passed = measured.filter(({ baselines }) => baselines?.[name] !== "failed");
  const hits = passed.filter(
    ({ type, baselines }) => needsRepair(type) && baselines?.[name] === "right",
  ).length;
  return {
    repaired: { hits, total: measured.length },
    wrong: { hits: passed.length - hits, total: measured.length },
  };
}

/** Of the patches that pass the test, those that were proved and repaired their case. */
export function rightPatches(trials: Trial[], test: (patch: TriedPatch) => boolean): Count {
  const marks = trials.flatMap((trial) =>
    trial.patches.filter(test).map(({ proved }) => proved && repaired([trial]).hits === 1),
  );
  return { hits: marks.filter(Boolean).length, total: marks.length };
}

export function targetsOf(trials: Trial[]): Target[] {
  const repairs = trials.filter(({ type }) => needsRepair(type)).length;
  const enough = (name: string, measured: number, least: number): Target => ({
    name,
    target: `${least} or more`,
    measured,
    met: measured >= least,
  });
  const wrong = countOf(trials, "wrongly adopted");
  const passed = countOf(trials, "wrongly adopted", "wrongly proved");
  return [
    enough("Cases to repair", repairs, MIN_CASES.repair),
    enough("Cases with no right patch", trials.length - repairs, MIN_CASES.noPatch),
    ...REPAIR_TYPES.map((type): Target => {
      const measured = repaired(trials.filter((trial) => trial.type === type));
      const met = measured.total === 0 ? null : measured.hits * 100 >= REPAIRED_PERCENT * measured.total;
      return { name: `Repaired: ${type}`, target: `${REPAIRED_PERCENT}% or more`, measured, met };
    }),
    {
      name: "Wrong automatic adoptions",
      target: "none",
      measured: wrong,
      met: wrong.total ? wrong.hits === 0 : null,
    },
    {
      name: "Wrong patches that passed",
      target: `${WRONG_PERCENT}% or less`,
      measured: passed,
      met: passed.total ? passed.hits * 100 <= WRONG_PERCENT * passed.total : null,
    },
  ];
}
