import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { KeysScreen } from "@/components/settings/keys-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "API keys" };

export default async function ApiKeysPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  return <KeysScreen initial={await loadPage((api) => api.keys.list(input))} />;
}
