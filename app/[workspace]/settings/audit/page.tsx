import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditScreen } from "@/components/settings/audit-screen";
import { joinedWorkspace } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditLogPage({
  params,
}: {
  params: Promise<{ workspace: string }>;
}): Promise<ReactNode> {
  await joinedWorkspace((await params).workspace, "admin");
  return <AuditScreen />;
}
