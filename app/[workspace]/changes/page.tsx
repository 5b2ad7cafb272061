import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { ChangesScreen } from "@/components/changes/changes-screen";
import { changeParams, loadFilter } from "@/components/filters/params";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Changes" };

export default async function ChangesPage({ params, searchParams }: WorkspacePageProps): Promise<ReactNode> {
  const [input, filter] = await Promise.all([params, loadFilter(changeParams, searchParams)]);
  const [initial, choices] = await loadPage((api) =>
    Promise.all([api.changes.list({ ...input, ...filter }), api.dashboard.choices(input)]),
  );
  return <ChangesScreen key={JSON.stringify(filter)} filter={filter} initial={initial} choices={choices} />;
}
