import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { loadFilter, patchParams } from "@/components/filters/params";
import { VIEWS } from "@/components/patches/patch-words";
import { PatchesScreen } from "@/components/patches/patches-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Patches" };

export default async function PatchesPage({ params, searchParams }: WorkspacePageProps): Promise<ReactNode> {
  const [input, { view = "inbox" }] = await Promise.all([params, loadFilter(patchParams, searchParams)]);
  const [initial, figures] = await loadPage((api) =>
    Promise.all([api.patches.list({ ...input, statuses: VIEWS[view] }), api.healing.figures(input)]),
  );
  return <PatchesScreen view={view} initial={initial} initialFigures={figures} />;
}
