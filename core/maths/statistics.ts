import { shuffled } from "./random";

function logChoose(n: number, k: number): number {
  let sum = 0;
  for (let index = 1; index <= k; index++) sum += Math.log((n - k + index) / index);
  return sum;
}

export interface Tally {
  /** Comparisons that showed a difference. */
  differed: number;
  total: number;
}

/**
 * Fisher's exact test, one-sided: the chance that comparisons with input would differ this often
 * if they were no different from comparisons without.
 */
export function chanceOfTally(withInput: Tally, withoutInput: Tally): number {
  const differed = withInput.differed + withoutInput.differed;
  const all = logChoose(withInput.total + withoutInput.total, differed);
  let chance = 0;
  for (let count = withInput.differed; count <= Math.min(differed, withInput.total); count++) {
    chance += Math.exp(
      logChoose(withInput.total, count) + logChoose(withoutInput.total, differed - count) - all,
    );
  }
  return Math.min(1, chance);
}

const PERMUTATIONS = 1000;

function standardised(values: number[]): number[] | null {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const spread = Math.hypot(...values.map((value) => value - mean));
  return spread > 0 ? values.map((value) => (value - mean) / spread) : null;
}

/**
 * A permutation test over many measures at once: the chance that windows labelled at random would
 * set some measure apart as well as the true labels do. `windows[i]` holds window i's measures.
 */
export function chanceOfWindows(windows: number[][], hadInput: boolean[], random: () => number): number {
  const measures = (windows[0] ?? []).flatMap((_, index) => {
    const column = standardised(windows.map((window) => window[index] ?? 0));
    return column ? [column] : [];
  });
  // The fourth power lets a few measures that agree strongly outweigh many that agree by luck.
  const separation = (labels: boolean[]): number =>
    measures.reduce(
      (total, column) =>
        total +
        Math.max(
          0,
          column.reduce((sum, value, at) => (labels[at] ? sum + value : sum), 0),
        ) **
          4,
      0,
    );
  const observed = separation(hadInput);
  let asGood = 1;
  for (let round = 0; round < PERMUTATIONS; round++) {
    if (separation(shuffled(hadInput, random)) >= observed - 1e-9) asGood++;
  }
  return asGood / (PERMUTATIONS + 1);
}

/** No finite number of trials gives certainty, so this stops at 99. */
export function confidenceFromChance(chance: number): number {
  return Math.min(99, Math.round(100 * (1 - chance)));
}

/** Laplace's rule of succession: how likely one more look is to agree with these. */
export function confidenceFromAgreement(looks: number): number {
  return confidenceFromChance(1 - (looks + 1) / (looks + 2));
}

export function percentile(values: number[], share: number): number | null {
  return (
    [...values].sort((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? null
  );
}
