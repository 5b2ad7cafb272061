import type { Metadata } from "next";
import type { ReactNode } from "react";
import { GamesScreen } from "@/components/games/games-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Games" };

export default async function GamesPage({
  params,
}: {
  params: Promise<{ workspace: string }>;
}): Promise<ReactNode> {
  const input = await params;
  const [games, projects] = await loadPage((api) =>
    Promise.all([api.games.list(input), api.projects.list(input)]),
  );
  return <GamesScreen initialGames={games} projects={projects} />;
}
