import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { IncidentScreen } from "@/components/incidents/incident-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Incident" };

export default async function IncidentPage({ params }: WorkspacePageProps<"incidentId">): Promise<ReactNode> {
  const input = await params;
  return <IncidentScreen initialIncident={await loadPage((api) => api.incidents.get(input))} />;
}
