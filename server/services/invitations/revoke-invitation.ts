import { eq, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { invitations } from "@/db/schema/grants";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

export async function revokeInvitation(scope: Scope, invitationId: string): Promise<void> {
  found(
    await inScope(scope, (tx) => revokeInvitationsWhere(scope, tx, eq(invitations.id, invitationId))),
    "invitation",
  );
}

export async function revokeInvitationsWhere(
  scope: Scope,
  tx: Transaction,
  which: SQL,
  reason?: string,
): Promise<{ id: string }[]> {
  const revoked = await tx.delete(invitations).where(which).returning();
  for (const { id, email, role } of revoked)
    await recordAudit(scope, tx, "invitation.revoked", { id, name: email ?? "A link" }, { role, reason });
  return revoked;
}
