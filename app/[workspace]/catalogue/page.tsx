import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { CatalogueScreen } from "@/components/catalogue/catalogue-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Catalogue" };

export default async function CataloguePage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  return <CatalogueScreen initialChoices={await loadPage((api) => api.dashboard.choices(input))} />;
}
