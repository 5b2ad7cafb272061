import type { AuditVerb } from "@/core/workspace/audit-actions";
import type { Transaction } from "@/db/client";
import { enterWorkspace } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { listWorkspaces } from "../workspaces/list-workspaces";
import { recordAudit } from "./record-audit";

/** Changes how a user signs in, and notes it in each workspace that this opens. */
export async function changeAccount(
  platform: Platform,
  user: { id: string; email: string },
  verb: AuditVerb<"account">,
  change: (tx: Transaction) => Promise<unknown>,
): Promise<void> {
  const joined = await listWorkspaces(platform, user.id);
  await platform.db.transaction(async (tx) => {
    await change(tx);
    for (const { id: workspaceId, role } of joined) {
      await enterWorkspace(tx, workspaceId);
      await recordAudit(
        { platform, workspaceId, actor: { name: user.email, role, userId: user.id } },
        tx,
        `account.${verb}`,
        { id: user.id, name: user.email },
      );
    }
  });
}
