import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { ProjectsScreen } from "@/components/projects/projects-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Projects" };

export default async function ProjectsPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const [projects, games] = await loadPage((api) =>
    Promise.all([api.projects.health(input), api.games.list(input)]),
  );
  return <ProjectsScreen initialProjects={projects} games={games} />;
}
