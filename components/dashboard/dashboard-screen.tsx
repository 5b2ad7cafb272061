"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { RANGE_NAMES, type RangeName } from "@/core/catalogue/figures";
import { BROWSER_TITLES } from "@/core/checks/browsers";
import type { HealingFigures } from "../api/healing";
import type { ModelFigures } from "../api/model";
import type { Activity, Figures, FilterChoices } from "../api/monitoring";
import { useTRPC, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CsvButton } from "../filters/csv-button";
import { GameFilters } from "../filters/game-filters";
import { dashboardParams, type Filter, incidentsHref, runsHref } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { ModelUse } from "../model/model-use";
import { PatchFigures } from "../patches/patch-figures";
import { buttonClass } from "../ui/button-class";
import { Chip } from "../ui/chip";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { ChartCard } from "./chart-card";
import { CHARTS, periodLabels, runCount } from "./charts";
import { KeyFigures } from "./key-figures";
import { QueueUse } from "./queue-use";
import { Ranking } from "./ranking";

const RANGE_LABELS: Record<RangeName, string> = {
  "24h": "24 hours",
  "7d": "7 days",
  "30d": "30 days",
  "90d": "90 days",
};

interface Props {
  filter: Filter<typeof dashboardParams>;
  initialFigures: Figures;
  initialActivity: Activity;
  initialHealing: HealingFigures;
  initialUsage: ModelFigures;
  choices: FilterChoices;
}

export function DashboardScreen({
  filter,
  initialFigures,
  initialActivity,
  initialHealing,
  initialUsage,
  choices,
}: Props): ReactNode {
  const workspace = useWorkspace();
  const client = useTRPCClient();
  const input = { ...filter, workspace };
  const { data: figures, error } = useQuery(
    useTRPC().dashboard.figures.queryOptions(input, { initialData: initialFigures, refetchInterval: 60_000 }),
  );
  const [values, setValues] = useFilters(dashboardParams);
  const { range: _, ...ofGames } = filter;
  const toRuns = (more: Parameters<typeof runsHref>[1]): string =>
    runsHref(`/${workspace}/runs`, { ...ofGames, from: figures.total.from, counted: true, ...more });

  return (
    <div className="space-y-5">
      <PageHeader title="Dashboard" lead="Choose any part of a chart to see its runs. Days are in UTC.">
        <CsvButton name="figures" load={() => client.dashboard.figuresCsv.query(input)} />
      </PageHeader>
      <div className="flex flex-wrap items-center gap-2">
        <nav aria-label="Time range" className="mr-auto flex flex-wrap gap-2">
          {RANGE_NAMES.map((range) => (
            <Chip
              key={range}
              aria-pressed={range === (values.range ?? "7d")}
              onClick={() => setValues({ range })}
            >
              {RANGE_LABELS[range]}
            </Chip>
          ))}
        </nav>
        <GameFilters choices={choices} values={values} onChange={setValues} />
      </div>
      <ErrorNote error={error} />
      <KeyFigures
        figures={figures}
        runsHref={toRuns({ conclusive: true })}
        incidentsHref={(which) =>
          incidentsHref(`/${workspace}/incidents`, { ...ofGames, kind: "broken", ...which })
        }
      />
      {runCount(figures.total) === 0 ? (
        <EmptyState
          icon={ChartLine}
          title="No runs in this range"
          text="Charts appear as checks end. A schedule keeps them coming; or try a longer range and fewer filters."
        >
          <Link href={`/${workspace}/schedules`} className={buttonClass()}>
            Go to the schedules
          </Link>
        </EmptyState>
      ) : (
        <div className="grid gap-4 lg:grid-cols-2">
          {CHARTS.map((chart) => (
            <ChartCard
              key={chart.title}
              chart={chart}
              figures={figures}
              labelOf={periodLabels(figures.span)}
              hrefOf={({ from, to }) => toRuns({ from, to, conclusive: chart.kind === "share" || null })}
            />
          ))}
          <Ranking
            title="Top findings"
            unit="run"
            whenEmpty="No run in this range had a fault."
            rows={figures.findings.map(({ code, runs }) => ({
              label: code,
              count: runs,
              href: toRuns({ finding: code }),
            }))}
          />
          <Ranking
            title="Flaky games"
            unit="time"
            whenEmpty="No game failed and then passed its confirming run."
            rows={figures.flaky.map(({ name, gameId, flakes }) => ({
              label: name,
              count: flakes,
              href: toRuns({ gameId, flaky: true }),
            }))}
          />
          {figures.browsers.length > 0 && (
            <Ranking
              title="Broken now in another browser"
              unit="game"
              whenEmpty="Every game that is checked in Firefox or WebKit plays there, or could not be checked."
              rows={figures.browsers
                .filter(({ broken }) => broken > 0)
                .toSorted((a, b) => b.broken - a.broken)
                .map(({ browser, games, broken }) => ({
                  label: `${BROWSER_TITLES[browser]}, of ${games} checked`,
                  count: broken,
                  href: toRuns({ browser, verdict: "broken", counted: null, from: null }),
                }))}
            />
          )}
        </div>
      )}
      <ModelUse
        input={input}
        initialUsage={initialUsage}
        hrefOf={({ from, to }) => toRuns({ from, to, counted: null })}
      />
      <QueueUse initialActivity={initialActivity} />
      <PatchFigures initialFigures={initialHealing} />
    </div>
  );
}
