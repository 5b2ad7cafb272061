import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { SharesScreen } from "@/components/share/shares-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Shared reports" };

export default async function SharedReportsPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  return <SharesScreen initial={await loadPage((api) => api.shares.list(input))} />;
}
