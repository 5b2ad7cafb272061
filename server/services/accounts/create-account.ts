import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { users } from "@/db/schema/accounts";
import type { Invitation } from "@/db/schema/grants";
import type { Platform } from "@/server/platform/platform";
import { joinByInvitation } from "../invitations/accept-invitation";
import { Refusal } from "../refusal";
import { createWorkspace } from "../workspaces/create-workspace";

interface NewAccount {
  user: typeof users.$inferInsert;
  /** With one, the user joins its workspace. Without, they get their own. */
  invitation: Invitation | undefined;
  workspaceName?: string;
}

/** The transaction is left confined to the user's first workspace. */
export async function createAccount(
  platform: Platform,
  tx: Transaction,
  { user: values, invitation, workspaceName = "My studio" }: NewAccount,
): Promise<{ userId: string; slug: string }> {
  if (platform.config.signUp === "closed" && !invitation) await requireFirst(tx);
  const [user] = await tx.insert(users).values(values).onConflictDoNothing().returning();
  if (!user) throw new Refusal("CONFLICT", "That email address already has an account. Sign in instead.");
  const { slug } = invitation
    ? await joinByInvitation(platform, tx, user, invitation)
    : await createWorkspace(platform, tx, user, workspaceName);
  return { userId: user.id, slug };
}

/** Someone has to be able to send the first invitation. */
async function requireFirst(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('playproof.first-account'))`);
  if ((await tx.select({ id: users.id }).from(users).limit(1)).length > 0) {
    throw new Refusal("FORBIDDEN", "Sign-up is closed on this server. Ask an admin for an invitation.");
  }
}
