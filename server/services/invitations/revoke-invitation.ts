import { eq } from "drizzle-orm";
import { invitations } from "@/db/schema/grants";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

export function revokeInvitation(scope: Scope, invitationId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const deleted = await tx.delete(invitations).where(eq(invitations.id, invitationId)).returning();
    const { email, role } = found(deleted, "invitation");
    await recordAudit(
      scope,
      tx,
      "invitation.revoked",
      { id: invitationId, name: email ?? "A link" },
      { role },
    );
  });
}
