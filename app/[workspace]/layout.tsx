import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { joinedWorkspace } from "@/server/api/page-api";

interface Props {
  params: Promise<{ workspace: string }>;
  children: ReactNode;
}

export default async function WorkspaceLayout({ params, children }: Props): Promise<ReactNode> {
  const { account, workspace } = await joinedWorkspace((await params).workspace);
  return (
    <AppShell account={account} workspace={workspace}>
      {children}
    </AppShell>
  );
}
