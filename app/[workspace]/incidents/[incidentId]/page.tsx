import type { Metadata } from "next";
import type { ReactNode } from "react";
import { IncidentScreen } from "@/components/incidents/incident-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Incident" };

export default async function IncidentPage({
  params,
}: {
  params: Promise<{ workspace: string; incidentId: string }>;
}): Promise<ReactNode> {
  const input = await params;
  return <IncidentScreen initialIncident={await loadPage((api) => api.incidents.get(input))} />;
}
