import { confidenceFromChance } from "../maths/statistics";

/** How often each verdict was right in the benchmark. docs/benchmarks/verdicts.md has the method. */
const RECORD = {
  playable: { right: 100, total: 115 },
  broken: { right: 36, total: 38 },
};

/**
 * A run's own statistics say how surely input had an effect, or a fault showed. They cannot say whether that
 * was play, or the game's fault. So no verdict claims more than its kind has earned, by the rule of succession.
 */
export function calibrated(verdict: keyof typeof RECORD, measured: number): number {
  const { right, total } = RECORD[verdict];
  return Math.min(measured, confidenceFromChance(1 - (right + 1) / (total + 2)));
}
