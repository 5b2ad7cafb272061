import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { RecordScreen } from "@/components/templates/record-screen";
import { joinedWorkspace, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Record a template" };

export default async function RecordPage({ params }: WorkspacePageProps<"gameId">): Promise<ReactNode> {
  const input = await params;
  await joinedWorkspace(input.workspace, "templates:write");
  const [game, projects] = await loadPage((api) =>
    Promise.all([api.games.get(input), api.projects.list(input)]),
  );
  return <RecordScreen game={game} projects={projects} />;
}
