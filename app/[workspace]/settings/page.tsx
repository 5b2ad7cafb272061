import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { WorkspacePageProps } from "@/app/page-props";
import { TeamScreen } from "@/components/settings/team-screen";
import { loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Team" };

export default async function TeamPage({ params }: WorkspacePageProps): Promise<ReactNode> {
  const input = await params;
  const [account, members, options] = await loadPage((api) =>
    Promise.all([api.account.me(), api.members.list(input), api.account.options()]),
  );
  return <TeamScreen account={account} members={members} sendsMail={options.sendsMail} />;
}
