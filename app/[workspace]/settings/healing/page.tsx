import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { loadFilter, policyParams } from "@/components/filters/params";
import { PolicyScreen } from "@/components/healing/policy-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Healing policy" };

export default async function HealingPage({ params, searchParams }: WorkspacePageProps): Promise<ReactNode> {
  const [input, { projectId }] = await Promise.all([params, loadFilter(policyParams, searchParams)]);
  const [policy, projects] = await loadPage((api) =>
    Promise.all([api.healing.policy({ ...input, projectId }), api.projects.list(input)]),
  );
  return <PolicyScreen key={projectId} policy={policy} projects={projects} projectId={projectId} />;
}
