import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RunScreen } from "@/components/run/run-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Run" };

export default async function RunPage({
  params,
}: {
  params: Promise<{ workspace: string; runId: string }>;
}): Promise<ReactNode> {
  const input = await params;
  const run = await loadPage((api) => api.runs.get(input));
  return <RunScreen key={run.id} initialRun={run} />;
}
