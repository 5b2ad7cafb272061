import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { PoolScreen } from "@/components/pool/pool-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Browser pool" };

export default async function PoolPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  return <PoolScreen initialServers={await loadPage((api) => api.pool.servers(input))} />;
}
