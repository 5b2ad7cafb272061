import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { DataScreen } from "@/components/settings/data-screen";
import { joinedWorkspace, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Data" };

export default async function DataPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const { workspace } = await joinedWorkspace(input.workspace);
  const retention = await loadPage((api) => api.workspaces.retention(input));
  const thinning = await loadPage((api) => api.workspaces.thinning(input));
  return <DataScreen name={workspace.name} retention={retention} thinning={thinning} />;
}
