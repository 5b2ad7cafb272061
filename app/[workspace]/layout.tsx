import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { loadPage } from "@/server/api/page-api";

interface Props {
  params: Promise<{ workspace: string }>;
  children: ReactNode;
}

export default async function WorkspaceLayout({ params, children }: Props): Promise<ReactNode> {
  const { workspace: slug } = await params;
  const account = await loadPage((api) => api.account.me());
  const workspace = account.workspaces.find((joined) => joined.slug === slug) ?? notFound();
  return (
    <AppShell workspaceName={workspace.name} email={account.email} memberRole={workspace.role}>
      {children}
    </AppShell>
  );
}
