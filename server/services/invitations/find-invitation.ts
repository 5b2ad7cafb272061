import { and, eq, gt, sql } from "drizzle-orm";
import type { InvitedRole } from "@/core/workspace/membership";
import { type Invitation, invitations } from "@/db/schema/grants";
import { withToken } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { hashToken } from "@/server/platform/tokens";
import { Refusal } from "../refusal";
import { inScope } from "../scope";
import { currentWorkspaceRow } from "../workspaces/current-workspace";

export const SPENT_INVITATION =
  "This invitation has expired, or has been used or withdrawn. Ask for a new one.";

export async function findInvitation({ db }: Platform, token: string): Promise<Invitation | undefined> {
  const tokenHash = hashToken(token);
  const [invitation] = await withToken(db, tokenHash, (tx) =>
    tx
      .select()
      .from(invitations)
      .where(and(eq(invitations.tokenHash, tokenHash), gt(invitations.expiresAt, sql`now()`))),
  );
  return invitation;
}

export async function requireInvitation(platform: Platform, token: string): Promise<Invitation> {
  const invitation = await findInvitation(platform, token);
  if (!invitation) throw new Refusal("NOT_FOUND", SPENT_INVITATION);
  return invitation;
}

export interface InvitationOffer {
  workspaceName: string;
  role: InvitedRole;
  email: string | null;
}

/** What the bearer is shown before accepting. Null when it is no longer valid. */
export async function describeInvitation(platform: Platform, token: string): Promise<InvitationOffer | null> {
  const invitation = await findInvitation(platform, token);
  if (!invitation) return null;
  const { workspaceId, role, email } = invitation;
  const { name } = await inScope({ platform, workspaceId }, currentWorkspaceRow);
  return { workspaceName: name, role, email };
}
