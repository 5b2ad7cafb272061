import { eq, lte, or, sql } from "drizzle-orm";
import type { InvitedRole } from "@/core/workspace/membership";
import { invitations } from "@/db/schema/grants";
import { newToken } from "@/server/platform/tokens";
import { recordAudit } from "../audit/record-audit";
import { listMembers } from "../members/list-members";
import { requireProjects } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, personOf, type Scope } from "../scope";
import { currentWorkspaceRow } from "../workspaces/current-workspace";

const VALID_DAYS = 7;

export interface NewInvitation {
  /** Shown once: only its hash is kept. */
  link: string;
  mail: "none" | "sent" | "failed";
}

/** Inviting an address again replaces its earlier invitation. */
export async function createInvitation(
  scope: Scope,
  { role, email, projectIds }: { role: InvitedRole; email?: string; projectIds?: string[] | null },
): Promise<NewInvitation> {
  const { config, limits, mailer, log } = scope.platform;
  const inviter = personOf(scope);
  if (!(await limits.invitationsByUser.take(inviter.userId))) {
    throw new Refusal("TOO_MANY_REQUESTS", "You have made too many invitations. Try again in an hour.");
  }
  if ((await listMembers(scope)).some((member) => member.email === email)) {
    throw new Refusal("CONFLICT", `${email} is already a member.`);
  }
  const { token, tokenHash } = newToken();
  const workspace = await inScope(scope, async (tx) => {
    await requireProjects(tx, projectIds, role);
    const expired = lte(invitations.expiresAt, sql`now()`);
    await tx.delete(invitations).where(or(expired, email ? eq(invitations.email, email) : undefined));
    const expiresAt = sql`now() + make_interval(days => ${VALID_DAYS})`;
    const values = { tokenHash, role, projectIds, email, expiresAt, createdBy: inviter.userId };
    const { id } = found(await tx.insert(invitations).values(values).returning(), "invitation");
    await recordAudit(scope, tx, "invitation.created", { id, name: email ?? "A link" }, { role, projectIds });
    return currentWorkspaceRow(tx);
  });

  const link = `${config.publicUrl}/invite/${token}`;
  if (!email || !mailer) return { link, mail: "none" };
  try {
    await mailer.send({
      to: email,
      subject: `Join ${workspace.name} on Playproof`,
      text: `${inviter.name} invites you to the workspace "${workspace.name}" on Playproof, with the ${role} role.\n\n${link}\n\nThe link works once, for ${VALID_DAYS} days.\n`,
    });
    return { link, mail: "sent" };
  } catch (err) {
    log.error({ err }, "An invitation could not be mailed");
    return { link, mail: "failed" };
  }
}
