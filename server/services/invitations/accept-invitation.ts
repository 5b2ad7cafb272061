import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { memberships } from "@/db/schema/accounts";
import { type Invitation, invitations } from "@/db/schema/grants";
import { enterWorkspace } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { recordAudit } from "../audit/record-audit";
import { Refusal } from "../refusal";
import { currentWorkspaceRow } from "../workspaces/current-workspace";
import { requireInvitation, SPENT_INVITATION } from "./find-invitation";

interface Invitee {
  id: string;
  email: string;
}

export async function acceptInvitation(
  platform: Platform,
  user: Invitee,
  token: string,
): Promise<{ slug: string }> {
  const invitation = await requireInvitation(platform, token);
  return platform.db.transaction((tx) => joinByInvitation(platform, tx, user, invitation));
}

/** Someone who already belongs keeps their role, and leaves the link for whom it was meant. */
export async function joinByInvitation(
  platform: Platform,
  tx: Transaction,
  user: Invitee,
  { id, workspaceId, role, email, projectIds }: Invitation,
): Promise<{ slug: string }> {
  if (email && email !== user.email) throw new Refusal("FORBIDDEN", `This invitation is for ${email}.`);
  await enterWorkspace(tx, workspaceId);
  const joined = await tx
    .insert(memberships)
    .values({ userId: user.id, role, projectIds })
    .onConflictDoNothing()
    .returning();
  if (joined.length > 0) {
    const spent = await tx.delete(invitations).where(eq(invitations.id, id)).returning();
    if (spent.length === 0) throw new Refusal("NOT_FOUND", SPENT_INVITATION);
    // Another invitation to this address would let them back in after a removal.
    await tx.delete(invitations).where(eq(invitations.email, user.email));
    const scope = { platform, workspaceId, actor: { name: user.email, role, userId: user.id } };
    await recordAudit(scope, tx, "member.joined", { id: user.id, name: user.email }, { role });
  }
  return { slug: (await currentWorkspaceRow(tx)).slug };
}
