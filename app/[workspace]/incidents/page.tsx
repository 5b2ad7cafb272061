import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { incidentParams, loadFilter } from "@/components/filters/params";
import { IncidentsScreen } from "@/components/incidents/incidents-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Incidents" };

export default async function IncidentsPage({
  params,
  searchParams,
}: WorkspacePageProps): Promise<ReactNode> {
  const [input, filter] = await Promise.all([params, loadFilter(incidentParams, searchParams)]);
  const [open, closed, choices, schedules] = await loadPage((api) =>
    Promise.all([
      api.incidents.list({ ...input, ...filter, state: "open" }),
      api.incidents.list({ ...input, ...filter, state: "closed" }),
      api.dashboard.choices(input),
      api.schedules.list(input),
    ]),
  );
  const isWatching = schedules.some(({ nextAt }) => nextAt);
  return (
    <IncidentsScreen filter={filter} initial={{ open, closed }} choices={choices} isWatching={isWatching} />
  );
}
