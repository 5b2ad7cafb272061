import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/page-props";
import { SubmitScreen } from "@/components/partners/submit-screen";
import { PlainShell } from "@/components/shell/plain-shell";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Send a build", robots: { index: false } };

export default async function SubmitPage({ params }: RouteProps<"token">): Promise<ReactNode> {
  const input = await params;
  const link = await loadPage((api) => api.uploadLinks.describe(input));
  return (
    <PlainShell wide>
      <SubmitScreen token={input.token} initial={link} />
    </PlainShell>
  );
}
