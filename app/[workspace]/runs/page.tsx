import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RunsScreen } from "@/components/runs/runs-screen";
import { VERDICTS } from "@/core/report";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Runs" };

interface Props {
  params: Promise<{ workspace: string }>;
  searchParams: Promise<{ verdict?: string }>;
}

export default async function RunsPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ workspace }, query] = await Promise.all([params, searchParams]);
  const verdict = VERDICTS.find((known) => known === query.verdict);
  const runs = await loadPage((api) => api.runs.list({ workspace, verdict }));
  return <RunsScreen initialRuns={runs} verdict={verdict} />;
}
