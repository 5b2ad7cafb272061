import { type Count, table } from "@/bench/figures";
import { SPLITS } from "@/bench/games/corpus";
import { DEFAULT_HEALING } from "@/core/healing/settings";
import { NO_PATCH_TYPES, needsRepair, REPAIR_TYPES } from "./cases";
import {
  baselineCounts,
  countOf,
  hasNeedlessWait,
  outcomeOf,
  repaired,
  rightPatches,
  targetsOf,
} from "./figures";
import type { Result, Trial } from "./results";

type Cell = string | number;

/** Rounded down, so that a share under a target never reads as the target. */
const share = ({ hits, total }: Count): string =>
  total === 0 ? "-" : `${hits} of ${total} (${Math.floor((100 * hits) / total)}%)`;

function byType(trials: Trial[], types: readonly string[], cells: (own: Trial[]) => Cell[]): Cell[][] {
  const all = trials.filter(({ type }) => types.includes(type));
  return [
    ...types.map((type) => [type, ...cells(all.filter((trial) => trial.type === type))]),
    ["All", ...cells(all)],
  ];
}

const mistakes = (own: Trial[]): Cell[] => [
  countOf(own, "wrongly proved", "wrongly adopted").hits,
  countOf(own, "wrongly adopted").hits,
  own.filter(({ didHarm }) => didHarm).length,
];
const MISTAKES = ["Wrong, proved", "Wrong, adopted", "Harmful press"];

function repairTable(trials: Trial[]): string {
  const headings = ["Change", "Repaired", "Of those, adopted", ...MISTAKES];
  return table(
    [...headings, "Exact: repaired", "Nearest: repaired", "Nearest: wrong"],
    byType(trials, REPAIR_TYPES, (own) => [
      share(repaired(own)),
      countOf(own, "adopted").hits,
      ...mistakes(own),
      share(baselineCounts(own, "exact").repaired),
      share(baselineCounts(own, "nearest").repaired),
      share(baselineCounts(own, "nearest").wrong),
    ]),
  );
}

function noPatchTable(trials: Trial[]): string {
  return table(
    ["No right patch", "Called broken", ...MISTAKES, "Exact: wrong", "Nearest: wrong"],
    byType(trials, NO_PATCH_TYPES, (own) => [
      share({ hits: own.filter(({ verdict }) => verdict === "broken").length, total: own.length }),
      ...mistakes(own),
      share(baselineCounts(own, "exact").wrong),
      share(baselineCounts(own, "nearest").wrong),
    ]),
  );
}

function confidenceTable(trials: Trial[]): string {
  const bar = DEFAULT_HEALING.min_confidence;
  return table(
    ["Confidence", "Right, of patches proposed", "Right, of patches proved"],
    [true, false].map((isSure) => [
      isSure ? `${bar} or more` : `Under ${bar}`,
      share(rightPatches(trials, ({ confidence }) => confidence >= bar === isSure)),
      share(rightPatches(trials, ({ confidence, proved }) => proved && confidence >= bar === isSure)),
    ]),
  );
}

function targetTable(trials: Trial[]): string {
  const parts = [trials, ...SPLITS.map((split) => trials.filter((trial) => trial.split === split))].map(
    targetsOf,
  );
  return table(
    ["Figure", "Target", "All", ...SPLITS, "Result"],
    targetsOf(trials).map(({ name, target, met }, row) => [
      name,
      target,
      ...parts
        .map((part) => part[row]?.measured ?? 0)
        .map((one) => (typeof one === "number" ? one : share(one))),
      met === null ? "not measured" : met ? "met" : "missed",
    ]),
  );
}

function missOf(result: Result): string | null {
  if ("dropped" in result) return `dropped. ${result.dropped}`;
  const outcome = outcomeOf(result);
  const isRight = needsRepair(result.type) ? repaired([result]).hits === 1 : outcome === "left alone";
  const faults = `${result.didHarm ? ", with a harmful press" : ""}${hasNeedlessWait(result) ? ", with a needless wait" : ""}`;
  if (isRight && !faults && (needsRepair(result.type) || result.verdict === "broken")) return null;
  const patches = result.patches.map(
    ({ description, confidence, decision }) => ` [${description}: ${confidence}, ${decision.action}]`,
  );
  return `${outcome}${faults}. ${result.summary}${patches.join("")}`;
}

export function healingTables(results: Result[]): string {
  const trials = results.filter((result): result is Trial => !("dropped" in result));
  const misses = results.flatMap((result) => (missOf(result) ? `- ${result.name}: ${missOf(result)}` : []));
  return [
    `${trials.length} cases counted, ${results.length - trials.length} dropped.`,
    repairTable(trials),
    noPatchTable(trials),
    confidenceTable(trials),
    targetTable(trials),
    ...(misses.length > 0 ? ["## Misses and dropped cases", misses.sort().join("\n")] : []),
  ].join("\n\n");
}
