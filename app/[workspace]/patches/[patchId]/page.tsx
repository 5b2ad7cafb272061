import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PatchScreen } from "@/components/patches/patch-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Patch" };

export default async function PatchPage({
  params,
}: {
  params: Promise<{ workspace: string; patchId: string }>;
}): Promise<ReactNode> {
  const input = await params;
  return <PatchScreen initialPatch={await loadPage((api) => api.patches.get(input))} />;
}
