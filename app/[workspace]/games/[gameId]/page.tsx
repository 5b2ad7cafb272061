import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { GameScreen } from "@/components/games/game-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Game" };

export default async function GamePage({ params }: WorkspacePageProps<"gameId">): Promise<ReactNode> {
  const input = await params;
  const [game, runs, projects] = await loadPage((api) =>
    Promise.all([api.games.get(input), api.runs.list(input), api.projects.list(input)]),
  );
  return <GameScreen key={game.id} initialGame={game} initialRuns={runs} projects={projects} />;
}
