import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { incidentParams, loadFilter } from "@/components/filters/params";
import { IncidentsScreen } from "@/components/incidents/incidents-screen";
import { joinedWorkspace, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Incidents" };

export default async function IncidentsPage({
  params,
  searchParams,
}: WorkspacePageProps): Promise<ReactNode> {
  const [input, filter] = await Promise.all([params, loadFilter(incidentParams, searchParams)]);
  const states = filter.state ? [filter.state] : (["open", "closed"] as const);
  const { projectIds } = (await joinedWorkspace(input.workspace)).workspace;
  const [lists, choices, schedules] = await loadPage((api) =>
    Promise.all([
      Promise.all(
        states.map(async (state) => ({
          state,
          initial: await api.incidents.list({ ...input, ...filter, state }),
        })),
      ),
      api.dashboard.choices(input),
      projectIds ? null : api.schedules.list(input),
    ]),
  );
  const isWatching = schedules?.some(({ nextAt }) => nextAt) ?? true;
  return <IncidentsScreen filter={filter} lists={lists} choices={choices} isWatching={isWatching} />;
}
