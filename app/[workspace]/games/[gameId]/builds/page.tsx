import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { BuildsScreen } from "@/components/builds/builds-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Builds" };

export default async function BuildsPage({ params }: WorkspacePageProps<"gameId">): Promise<ReactNode> {
  const input = await params;
  const [game, builds, figures] = await loadPage((api) =>
    Promise.all([api.games.get(input), api.builds.list(input), api.builds.figures(input)]),
  );
  return <BuildsScreen key={game.id} initial={{ game, builds, figures }} />;
}
