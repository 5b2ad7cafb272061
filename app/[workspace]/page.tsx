import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { loadFilter, wallParams } from "@/components/filters/params";
import { GamesScreen } from "@/components/games/games-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Games" };

export default async function GamesPage({ params, searchParams }: WorkspacePageProps): Promise<ReactNode> {
  const [input, filter] = await Promise.all([params, loadFilter(wallParams, searchParams)]);
  const [wall, projects, choices] = await loadPage((api) =>
    Promise.all([
      api.dashboard.wall({ ...input, ...filter }),
      api.projects.list(input),
      api.dashboard.choices(input),
    ]),
  );
  return <GamesScreen filter={filter} initialWall={wall} projects={projects} choices={choices} />;
}
