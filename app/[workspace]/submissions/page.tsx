import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { SubmissionsScreen } from "@/components/partners/submissions-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Submissions" };

export default async function SubmissionsPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const [initial, choices] = await loadPage((api) =>
    Promise.all([api.submissions.list(input), api.dashboard.choices(input)]),
  );
  return <SubmissionsScreen initial={initial} choices={choices} />;
}
