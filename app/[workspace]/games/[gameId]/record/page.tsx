import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RecordScreen } from "@/components/templates/record-screen";
import { joinedWorkspace, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Record a template" };

export default async function RecordPage({
  params,
}: {
  params: Promise<{ workspace: string; gameId: string }>;
}): Promise<ReactNode> {
  const input = await params;
  await joinedWorkspace(input.workspace, "member");
  const [game, projects] = await loadPage((api) =>
    Promise.all([api.games.get(input), api.projects.list(input)]),
  );
  return <RecordScreen game={game} projects={projects} />;
}
