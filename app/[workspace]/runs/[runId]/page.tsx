import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { RunScreen } from "@/components/run/run-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Run" };

export default async function RunPage({ params }: WorkspacePageProps<"runId">): Promise<ReactNode> {
  const input = await params;
  const run = await loadPage((api) => api.runs.get(input));
  return <RunScreen key={run.id} initialRun={run} />;
}
