import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { ModelScreen } from "@/components/model/model-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Model" };

export default async function ModelPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  return <ModelScreen initial={await loadPage((api) => api.model.settings(input))} />;
}
