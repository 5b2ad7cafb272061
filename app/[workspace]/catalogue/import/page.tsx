import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { ImportScreen } from "@/components/catalogue/import-screen";
import { joinedWorkspace, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Import games" };

export default async function ImportGamesPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  await joinedWorkspace(input.workspace, "catalogue:write");
  return <ImportScreen projects={await loadPage((api) => api.projects.list(input))} />;
}
