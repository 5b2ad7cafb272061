import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { PatchScreen } from "@/components/patches/patch-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Patch" };

export default async function PatchPage({ params }: WorkspacePageProps<"patchId">): Promise<ReactNode> {
  const input = await params;
  return <PatchScreen initialPatch={await loadPage((api) => api.patches.get(input))} />;
}
