import { eq } from "drizzle-orm";
import { mayManage } from "@/core/workspace/membership";
import { isAtLeast, type Role } from "@/core/workspace/roles";
import type { Transaction } from "@/db/client";
import { memberships } from "@/db/schema/accounts";
import { apiKeys, invitations } from "@/db/schema/grants";
import { asOwner } from "@/db/with-workspace";
import { endSessionsOf } from "../accounts/sessions";
import { revokeKeysWhere } from "../api-keys/revoke-api-key";
import { type AuditSubject, recordAudit } from "../audit/record-audit";
import { revokeInvitationsWhere } from "../invitations/revoke-invitation";
import { requireProjects } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, personOf, type Scope } from "../scope";
import { listMembers } from "./list-members";

export async function changeRole(scope: Scope, userId: string, role: Role, seen?: Seen): Promise<void> {
  const person = await subjectOf(scope, userId);
  await inScope(scope, async (tx) => {
    const from = await checkChange(scope, tx, userId, role);
    refuseStale({ role: from }, seen, { role });
    const lifted = isAtLeast(role, "admin") && { projectIds: null };
    await tx
      .update(memberships)
      .set({ role, ...lifted })
      .where(eq(memberships.userId, userId));
    if (!isAtLeast(role, "admin")) await revokeGrants(scope, tx, userId);
    await recordAudit(scope, tx, "member.role-changed", person, { from, to: role });
    await scope.platform.bus.signal(tx, { type: "access-changed", userId });
  });
}

/** Null gives them every project. */
export async function limitMember(
  scope: Scope,
  userId: string,
  projectIds: string[] | null,
  seen?: Seen,
): Promise<void> {
  const person = await subjectOf(scope, userId);
  await inScope(scope, async (tx) => {
    const theirs = eq(memberships.userId, userId);
    const member = found(await tx.select().from(memberships).where(theirs).for("no key update"), "member");
    refuseStale(member, seen, { projectIds });
    await requireProjects(tx, projectIds, member.role);
    await tx.update(memberships).set({ projectIds }).where(theirs);
    await recordAudit(scope, tx, "member.projects-changed", person, { projectIds });
    await scope.platform.bus.signal(tx, { type: "access-changed", userId });
  });
}

/** Their invitations and API keys go with the membership. Someone who is removed is also signed out. */
export async function removeMember(scope: Scope, userId: string): Promise<void> {
  const person = await subjectOf(scope, userId);
  const leaving = userId === personOf(scope).userId;
  await inScope(scope, async (tx) => {
    await checkChange(scope, tx, userId, null);
    await revokeGrants(scope, tx, userId);
    await tx.delete(memberships).where(eq(memberships.userId, userId));
    await recordAudit(scope, tx, leaving ? "member.left" : "member.removed", person);
    if (leaving) await scope.platform.bus.signal(tx, { type: "access-changed", userId });
    else await asOwner(tx, () => endSessionsOf(scope.platform, tx, userId));
  });
}

/** They know the secrets of the invitations and keys that they made, and could use them to get their rights back. */
async function revokeGrants(scope: Scope, tx: Transaction, userId: string): Promise<void> {
  const reason = "Its maker is no longer an admin.";
  await revokeInvitationsWhere(scope, tx, eq(invitations.createdBy, userId), reason);
  await revokeKeysWhere(scope, tx, eq(apiKeys.createdBy, userId), reason);
}

async function subjectOf(scope: Scope, userId: string): Promise<AuditSubject> {
  const named = (await listMembers(scope)).filter((member) => member.userId === userId);
  return { id: userId, name: found(named, "member").email };
}

/** Returns the member's present role. The lock keeps two owners from stepping down at once. */
async function checkChange(scope: Scope, tx: Transaction, userId: string, to: Role | null): Promise<Role> {
  const all = await tx.select().from(memberships).orderBy(memberships.userId).for("no key update");
  const roleOf = (id: string): Role =>
    found(
      all.filter((member) => member.userId === id),
      "member",
    ).role;
  const actorId = personOf(scope).userId;
  const [actor, from] = [roleOf(actorId), roleOf(userId)];
  const leaving = to === null && actorId === userId;
  if (!leaving && !(mayManage(actor, from) && mayManage(actor, to ?? from))) {
    throw new Refusal("FORBIDDEN", "Only an owner can make, change or remove an owner.");
  }
  if (to !== "owner" && !all.some((member) => member.role === "owner" && member.userId !== userId)) {
    throw new Refusal("CONFLICT", "A workspace needs an owner. Make someone else an owner first.");
  }
  return from;
}
