"use client";

import { useQuery } from "@tanstack/react-query";
import { Funnel, Gamepad2, X } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { VERDICTS } from "@/core/report";
import { type Game, type Project, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { refreshInterval } from "../runs/refresh-interval";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { CheckForm } from "./check-form";
import { GameCard } from "./game-card";
import { latestJudged } from "./latest";
import { SampleButtons } from "./sample-buttons";
import { VerdictCounts } from "./verdict-counts";

function setFilters(filters: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(filters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.pushState(null, "", url);
}

export function GamesScreen({
  initialGames,
  projects,
}: {
  initialGames: Game[];
  projects: Project[];
}): ReactNode {
  const workspace = useWorkspace();
  const { data: games, error } = useQuery(
    useTRPC().games.list.queryOptions(
      { workspace },
      {
        initialData: initialGames,
        refetchInterval: ({ state }) => refreshInterval(state.data?.flatMap((game) => game.history)),
      },
    ),
  );
  const filters = useSearchParams();
  const verdict = VERDICTS.find((known) => known === filters.get("verdict"));
  const project = projects.find(({ id }) => id === filters.get("project"));
  const inProject = games.filter((game) => !project || game.projectId === project.id);
  const shown = inProject.filter((game) => !verdict || latestJudged(game)?.verdict === verdict);

  return (
    <div className="space-y-5">
      <PageHeader
        title={project?.name ?? "Games"}
        lead="Each one is opened, started and played in a real browser."
      >
        {project && (
          <Button icon={X} onClick={() => setFilters({ project: undefined })}>
            Show all projects
          </Button>
        )}
      </PageHeader>
      <CheckForm games={games} projects={projects} projectId={project?.id} />
      <ErrorNote error={error} />
      {games.length === 0 ? (
        <EmptyState
          icon={Gamepad2}
          title="Check your first game"
          text="Paste its address above. Or start with a bundled sample, to see what the proof looks like for a game that plays and for one that does not."
        >
          <SampleButtons />
        </EmptyState>
      ) : (
        <>
          <VerdictCounts
            games={inProject}
            chosen={verdict}
            onChoose={(chosen) => setFilters({ verdict: chosen })}
          />
          {shown.length === 0 ? (
            <EmptyState
              icon={Funnel}
              title={verdict ? `No ${verdict} games` : "No games in this project"}
              text="Paste an address above to add one, or look at the others."
            >
              <Button onClick={() => setFilters({ verdict: undefined, project: undefined })}>
                Show all games
              </Button>
            </EmptyState>
          ) : (
            <ul aria-label="Games" className="grid gap-4 sm:grid-cols-2 xl:grid-cols-3">
              {shown.map((game) => (
                <GameCard key={game.id} game={game} />
              ))}
            </ul>
          )}
          <SampleButtons quiet />
        </>
      )}
    </div>
  );
}
