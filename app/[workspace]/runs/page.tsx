import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { loadFilter, runParams } from "@/components/filters/params";
import { RunsScreen } from "@/components/runs/runs-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Runs" };

export default async function RunsPage({ params, searchParams }: WorkspacePageProps): Promise<ReactNode> {
  const [input, filter] = await Promise.all([params, loadFilter(runParams, searchParams)]);
  const [runs, choices] = await loadPage((api) =>
    Promise.all([api.runs.list({ ...input, ...filter }), api.dashboard.choices(input)]),
  );
  return <RunsScreen filter={filter} initialRuns={runs} choices={choices} />;
}
