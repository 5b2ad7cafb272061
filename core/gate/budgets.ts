import type { Metrics, Report } from "../evidence/report";
import { amountWords, type Dimension, readAmount } from "../values/amount";
import type { Gate, GateRule } from "./gate";

const DETAILS_KEPT = 10;

export const FIGURES = {
  bytes: { title: "First download", metric: "bytes", dimension: "size" },
  build_bytes: { title: "Whole build", metric: "buildBytes", dimension: "size" },
  time_to_play: { title: "Time to play", metric: "timeToPlayMs", dimension: "time" },
  frame_cost: { title: "Frame cost", metric: "frameCostMs", dimension: "time" },
  memory: { title: "Memory", metric: "peakHeapBytes", dimension: "size" },
} as const satisfies Record<string, { title: string; metric: keyof Metrics; dimension: Dimension }>;

export const COUNTS = {
  new_errors: { title: "New errors", list: "newErrors" },
  lost_controls: { title: "Lost controls", list: "lostControls" },
  lost_places: { title: "Lost places on the map", list: "lostPlaces" },
} as const;

export type FigureName = keyof typeof FIGURES;
export type CountName = keyof typeof COUNTS;
export const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];
export const COUNT_NAMES = Object.keys(COUNTS) as CountName[];

type Outcome = Pick<GateRule, "status" | "measured" | "details">;

export const NO_BASELINE: Outcome = { status: "unchecked", measured: "There is no baseline to compare with" };

/** "9.1 MB, from 1.2 MB". Undefined if it was not measured. */
export function figureWords(name: FigureName, { metrics, comparison }: Report): string | undefined {
  const { metric, dimension } = FIGURES[name];
  const [now, was] = [metrics[metric], comparison?.baseline?.[metric]].map((value) =>
    typeof value === "number" ? amountWords(value, dimension) : undefined,
  );
  return now && was && was !== now ? `${now}, from ${was}` : now;
}

function measureFigure(name: FigureName, budget: string, report: Report): Outcome {
  const { metric, dimension } = FIGURES[name];
  const [now, was] = [report.metrics[metric], report.comparison?.baseline?.[metric]];
  const [amount, measured] = [readAmount(budget, dimension), figureWords(name, report)];
  if (!amount || !measured || typeof now !== "number")
    return { status: "unchecked", measured: "This check did not measure it" };
  const within = (limit: number): Outcome => ({ status: now <= limit ? "pass" : "fail", measured });
  if (!amount.isGrowth) return within(amount.value);
  if (!report.comparison) return NO_BASELINE;
  if (typeof was !== "number") return { status: "unchecked", measured: "The baseline did not measure it" };
  return within(was + (amount.isShare ? was * amount.value : amount.value));
}

function measureCount(name: CountName, budget: number, { comparison }: Report): Outcome {
  if (!comparison) return NO_BASELINE;
  const found = comparison[COUNTS[name].list];
  if (!found) return { status: "unchecked", measured: "The two runs did not both get far enough to tell" };
  return {
    status: found.length <= budget ? "pass" : "fail",
    measured: String(found.length),
    details: found.slice(0, DETAILS_KEPT),
  };
}

export function budgetRules(gate: Gate, report: Report): GateRule[] {
  const figures = FIGURE_NAMES.flatMap((name): GateRule[] => {
    const budget = gate[name]?.trim();
    if (!budget) return [];
    const { title, dimension } = FIGURES[name];
    const over = readAmount(budget, dimension)?.isGrowth ? " over the baseline" : "";
    return [{ name, rule: `${title}: at most ${budget}${over}`, ...measureFigure(name, budget, report) }];
  });
  const counts = COUNT_NAMES.flatMap((name): GateRule[] => {
    const budget = gate[name];
    if (typeof budget !== "number") return [];
    const rule = `${COUNTS[name].title}: ${budget === 0 ? "none" : `at most ${budget}`}`;
    return [{ name, rule, ...measureCount(name, budget, report) }];
  });
  return [...figures, ...counts];
}
