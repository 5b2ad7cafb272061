import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { TemplatesScreen } from "@/components/templates/templates-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Templates" };

export default async function TemplatesPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const [templates, projects] = await loadPage((api) =>
    Promise.all([api.templates.list(input), api.projects.list(input)]),
  );
  return <TemplatesScreen templates={templates} projects={projects} />;
}
