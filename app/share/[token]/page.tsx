import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/page-props";
import { SharedReport } from "@/components/share/shared-report";
import { PlainShell } from "@/components/shell/plain-shell";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Shared report", robots: { index: false } };

export default async function SharedReportPage({ params }: RouteProps<"token">): Promise<ReactNode> {
  const input = await params;
  const shared = await loadPage((api) => api.shares.read(input));
  return (
    <PlainShell wide>
      <SharedReport {...shared} />
    </PlainShell>
  );
}
