import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { AlertsScreen } from "@/components/alerts/alerts-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Alerts" };

export default async function AlertsPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const [channels, log, { tags }] = await loadPage((api) =>
    Promise.all([api.channels.list(input), api.channels.deliveries(input), api.dashboard.choices(input)]),
  );
  return <AlertsScreen initialChannels={channels} initialLog={log} tags={tags} />;
}
