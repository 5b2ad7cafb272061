"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Funnel, Gamepad2 } from "lucide-react";
import Link from "next/link";
import { debounce } from "nuqs";
import type { ReactNode } from "react";
import type { FilterChoices, Wall } from "../api/monitoring";
import { type Project, useTRPC, useTRPCClient } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { CsvButton } from "../filters/csv-button";
import { GameFilters } from "../filters/game-filters";
import { type Filter, wallParams } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { SearchBox } from "../forms/search-box";
import { refreshInterval } from "../runs/refresh-interval";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { CheckForm } from "./check-form";
import { GameCard } from "./game-card";
import { SampleButtons } from "./sample-buttons";
import { StatusCounts } from "./status-counts";

interface Props {
  filter: Filter<typeof wallParams>;
  initialWall: Wall;
  projects: Project[];
  choices: FilterChoices;
}

export function GamesScreen({ filter, initialWall, projects, choices }: Props): ReactNode {
  const input = { ...filter, workspace: useWorkspace() };
  const client = useTRPCClient();
  const canCheck = useCan("games:write");
  const { data: wall, error } = useQuery(
    useTRPC().dashboard.wall.queryOptions(input, {
      initialData: initialWall,
      refetchInterval: ({ state }) => refreshInterval(state.data?.games.flatMap((game) => game.history)),
    }),
  );
  const [values, setValues] = useFilters(wallParams);
  const isEmpty = wall.games.length === 0 && projects.every(({ gameCount }) => gameCount === 0);
  const turnTo = (page: number): void => void setValues({ page: page > 1 ? page : null }, { scroll: true });

  return (
    <div className="space-y-5">
      <PageHeader
        title={projects.find(({ id }) => id === filter.projectId)?.name ?? "Games"}
        lead="Each one is opened, started and played in a real browser."
      >
        {!isEmpty && <CsvButton name="games" load={() => client.dashboard.wallCsv.query(input)} />}
      </PageHeader>
      {canCheck && <CheckForm games={wall.games} projects={projects} projectId={filter.projectId} />}
      <ErrorNote error={error} />
      {isEmpty ? (
        <NoGames />
      ) : (
        <>
          <StatusCounts
            counts={wall.counts}
            chosen={values.status}
            onChoose={(status) => setValues({ status, page: null })}
          />
          <search className="flex flex-wrap gap-2">
            <SearchBox
              label="Search games"
              value={values.search ?? ""}
              onChange={(search) =>
                setValues(
                  { search: search || null, page: null },
                  { history: "replace", limitUrlUpdates: debounce(300) },
                )
              }
            />
            <GameFilters
              choices={choices}
              values={values}
              onChange={(change) => setValues({ ...change, page: null })}
            />
          </search>
          {wall.games.length === 0 ? (
            <EmptyState
              icon={Funnel}
              title={`No ${filter.status ?? "matching"} games`}
              text="No game passes all of these filters."
            >
              <Button onClick={() => setValues(null)}>Show all games</Button>
            </EmptyState>
          ) : (
            <ul aria-label="Games" className="grid grid-cols-2 gap-3 md:grid-cols-3 xl:grid-cols-4">
              {wall.games.map((game) => (
                <GameCard key={game.id} game={game} />
              ))}
            </ul>
          )}
          {wall.pages > 1 && (
            <nav aria-label="Pages" className="flex items-center justify-center gap-4">
              <Button
                icon={ChevronLeft}
                aria-label="Previous page"
                onClick={() => turnTo(wall.page > 1 ? wall.page - 1 : wall.pages)}
              />
              <span className="text-muted tabular-nums">
                Page {wall.page} of {wall.pages}
              </span>
              <Button
                icon={ChevronRight}
                aria-label="Next page"
                onClick={() => turnTo((wall.page % wall.pages) + 1)}
              />
            </nav>
          )}
          {canCheck && wall.pages === 1 && <SampleButtons quiet />}
        </>
      )}
    </div>
  );
}

function NoGames(): ReactNode {
  const workspace = useWorkspace();
  if (!useCan("games:write")) {
    return (
      <EmptyState icon={Gamepad2} title="No games yet" text="Ask a member of this workspace to add some." />
    );
  }
  return (
    <EmptyState
      icon={Gamepad2}
      title="Check your first game"
      text="Paste its address above. Or start with a bundled sample, to see what the proof looks like for a game that plays and for one that does not."
    >
      <SampleButtons />
      <Link href={`/${workspace}/catalogue/import`} className="link mt-4 inline-block">
        Import a list of games
      </Link>
    </EmptyState>
  );
}
