import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ModelFigures } from "../api/model";
import { type Inputs, useTRPC } from "../api/trpc";
import { ChartCard } from "../dashboard/chart-card";
import type { Chart } from "../dashboard/charts";
import { periodLabels } from "../dashboard/charts";
import { formatCount, formatDollars } from "../ui/format";
import { Section } from "../ui/section";
import { MonthBudget } from "./month-budget";

const ACCENT = "var(--color-accent)";

const CHARTS: Chart<Exclude<keyof ModelFigures["total"], "from" | "to">>[] = [
  {
    title: "Model calls",
    kind: "bars",
    series: [
      { key: "answered", label: "Answered", colour: ACCENT },
      { key: "failures", label: "Failed", colour: "var(--color-bad)", patterned: true },
    ],
    format: formatCount,
  },
  {
    title: "Tokens",
    kind: "bars",
    series: [
      { key: "inputTokens", label: "Input", colour: ACCENT },
      { key: "outputTokens", label: "Output", colour: "var(--color-line-strong)" },
    ],
    // Millions in full would not fit beside the axis.
    format: (count) => count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }),
  },
  {
    title: "Cost",
    kind: "lines",
    series: [{ key: "cost", label: "At the prices that were set", colour: ACCENT }],
    format: formatDollars,
  },
];

interface Props {
  input: Inputs["model"]["usage"];
  initialUsage: ModelFigures;
  hrefOf(period: { from: string; to: string }): string;
}

export function ModelUse({ input, initialUsage, hrefOf }: Props): ReactNode {
  const { data: usage } = useQuery(
    useTRPC().model.usage.queryOptions(input, { initialData: initialUsage, refetchInterval: 60_000 }),
  );
  const isUsed = usage.total.calls > 0;
  if (!isUsed && !usage.month) return null;
  return (
    <Section title="Use of the model" lead={!isUsed && "It was not called in this range."}>
      <div className="grid gap-4 lg:grid-cols-2">
        {isUsed &&
          CHARTS.map((chart) => (
            <ChartCard
              key={chart.title}
              chart={chart}
              figures={usage}
              labelOf={periodLabels(usage.span)}
              hrefOf={hrefOf}
            />
          ))}
        {usage.month && <MonthBudget month={usage.month} />}
      </div>
    </Section>
  );
}
