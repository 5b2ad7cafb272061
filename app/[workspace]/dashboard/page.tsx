import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { DashboardScreen } from "@/components/dashboard/dashboard-screen";
import { dashboardParams, loadFilter } from "@/components/filters/params";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Dashboard" };

export default async function DashboardPage({
  params,
  searchParams,
}: WorkspacePageProps): Promise<ReactNode> {
  const [input, filter] = await Promise.all([params, loadFilter(dashboardParams, searchParams)]);
  const [figures, activity, choices, patches, usage] = await loadPage(({ dashboard, healing, model }) =>
    Promise.all([
      dashboard.figures({ ...input, ...filter }),
      dashboard.activity(input),
      dashboard.choices(input),
      healing.figures(input),
      model.usage({ ...input, ...filter }),
    ]),
  );
  return (
    <DashboardScreen
      filter={filter}
      initialFigures={figures}
      initialActivity={activity}
      initialHealing={patches}
      initialUsage={usage}
      choices={choices}
    />
  );
}
