import { eq } from "drizzle-orm";
import { workspaces } from "@/db/schema/accounts";
import { recordAudit } from "../audit/record-audit";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { lockWorkspaceRow } from "./current-workspace";

/** The slug stays, so that links in old alerts still work. */
export function renameWorkspace(scope: Scope, name: string, seen?: Seen): Promise<void> {
  return inScope(scope, async (tx) => {
    const before = await lockWorkspaceRow(tx);
    refuseStale({ name: before.name }, seen, { name });
    await tx.update(workspaces).set({ name }).where(eq(workspaces.id, before.id));
    await recordAudit(scope, tx, "workspace.renamed", { id: before.id, name }, { from: before.name });
  });
}
