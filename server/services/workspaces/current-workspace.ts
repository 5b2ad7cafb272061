import type { Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { found } from "../refusal";
import type { Scope } from "../scope";

/** The workspace that a transaction is confined to. */
export async function currentWorkspaceRow(tx: Transaction): Promise<typeof workspaces.$inferSelect> {
  return found(await tx.select().from(workspaces), "workspace");
}

export async function lockWorkspaceRow(tx: Transaction): Promise<typeof workspaces.$inferSelect> {
  return found(await tx.select().from(workspaces).for("no key update"), "workspace");
}

/** What goes before the path of one of the workspace's pages. */
export async function workspaceUrl({ platform }: Scope, tx: Transaction): Promise<string> {
  return `${platform.config.publicUrl}/${(await currentWorkspaceRow(tx)).slug}`;
}
