import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { NewTemplateScreen } from "@/components/templates/new-template-screen";
import { joinedWorkspace, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "New template" };

export default async function NewTemplatePage({
  params,
  searchParams,
}: WorkspacePageProps): Promise<ReactNode> {
  const [{ workspace }, { run }] = await Promise.all([params, searchParams]);
  await joinedWorkspace(workspace, "templates:write");
  const [projects, draft] = await loadPage((api) =>
    Promise.all([
      api.projects.list({ workspace }),
      typeof run === "string" ? api.templates.draftFromRun({ workspace, runId: run }) : undefined,
    ]),
  );
  return <NewTemplateScreen projects={projects} draft={draft} />;
}
