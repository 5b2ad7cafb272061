import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { SchedulesScreen } from "@/components/schedules/schedules-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Schedules" };

export default async function SchedulesPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const [schedules, choices] = await loadPage((api) =>
    Promise.all([api.schedules.list(input), api.dashboard.choices(input)]),
  );
  return <SchedulesScreen initialSchedules={schedules} choices={choices} />;
}
