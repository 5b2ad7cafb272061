import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { PortalsScreen } from "@/components/portals/portals-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Portals" };

export default async function PortalsPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  return <PortalsScreen initial={await loadPage((api) => api.portals.list(input))} />;
}
