import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { AuditScreen } from "@/components/settings/audit-screen";
import { joinedWorkspace } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditLogPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  await joinedWorkspace((await params).workspace, "audit:read");
  return <AuditScreen />;
}
