import type { Count } from "@/bench/figures";
import { plays } from "@/core/checks/check-plan";
import { caseKey, type Trial } from "./results";

export interface Figure extends Count {
  name: string;
  target: string;
  /** Null when nothing was measured. */
  met: boolean | null;
}

export const passes = ({ verdict }: Trial): boolean => plays(verdict);
export const isRight = (trial: Trial): boolean => (trial.broken ? trial.verdict === "broken" : passes(trial));
export const hasRightCode = (trial: Trial): boolean =>
  trial.verdict === "broken" && trial.expectedCodes.includes(trial.codes[0] ?? "");

export function countOf(trials: Trial[], test: (trial: Trial) => boolean): Count {
  return { hits: trials.filter(test).length, total: trials.length };
}

function byCase(trials: Trial[]): Trial[][] {
  const groups = new Map<string, Trial[]>();
  for (const trial of trials) groups.set(caseKey(trial), [...(groups.get(caseKey(trial)) ?? []), trial]);
  return [...groups.values()];
}

/** Each case counts once, by its first check, however often it was repeated. */
export function firstTrials(trials: Trial[]): Trial[] {
  return byCase(trials).flatMap((group) => group.slice(0, 1));
}

/** Among cases checked more than once: the checks that gave their case's commonest verdict. */
function agreement(trials: Trial[]): Count {
  const repeated = byCase(trials).filter((group) => group.length > 1);
  const commonest = (group: Trial[]): number =>
    Math.max(...group.map(({ verdict }) => group.filter((other) => other.verdict === verdict).length));
  return { hits: repeated.reduce((sum, group) => sum + commonest(group), 0), total: repeated.flat().length };
}

function figure(name: string, count: Count, bound: "or more" | "or less", percent: number): Figure {
  const margin = count.hits * 100 - percent * count.total;
  const met = count.total === 0 ? null : bound === "or more" ? margin >= 0 : margin <= 0;
  return { name, ...count, target: percent === 0 ? "none" : `${percent}% ${bound}`, met };
}

export function targetFigures(trials: Trial[]): Figure[] {
  const first = firstTrials(trials);
  const healthy = first.filter(({ broken }) => !broken);
  const broken = first.filter((trial) => trial.broken);
  const confident = first.filter(({ confidence }) => confidence > 80);
  const called =
    (verdict: string) =>
    (trial: Trial): boolean =>
      trial.verdict === verdict;
  return [
    figure("Healthy games called playable or degraded", countOf(healthy, passes), "or more", 95),
    figure("Healthy games called broken", countOf(healthy, called("broken")), "or less", 0),
    figure("Broken games called broken", countOf(broken, called("broken")), "or more", 95),
    figure("Broken games called playable", countOf(broken, called("playable")), "or less", 1),
    figure("The right finding code comes first", countOf(broken, hasRightCode), "or more", 90),
    figure("Same verdict in repeats", agreement(trials), "or more", 99),
    figure("Verdicts with confidence over 80 that are right", countOf(confident, isRight), "or more", 98),
  ];
}
