import { and, eq, lt } from "drizzle-orm";
import { identities, users } from "@/db/schema/accounts";
import { hashPassword } from "@/server/platform/passwords";
import type { Platform } from "@/server/platform/platform";
import { readResetToken } from "@/server/platform/reset-links";
import { changeAccount } from "../audit/change-account";
import { Refusal } from "../refusal";
import { endSessionsOf } from "./sessions";

const SPENT = "This link has expired or has been used. Ask for a new one.";

/** Sets the password and ends every session. */
export async function resetPassword(
  platform: Platform,
  { token, password }: { token: string; password: string },
): Promise<{ email: string }> {
  const claim = readResetToken(platform.secrets.session, token);
  if (!claim) throw new Refusal("NOT_FOUND", SPENT);
  const [user] = await platform.db.select().from(users).where(eq(users.email, claim.email));
  if (!user) throw new Refusal("NOT_FOUND", `No account has the address ${claim.email}.`);
  const unspent = and(eq(users.id, user.id), lt(users.passwordSetAt, new Date(claim.issuedAt).toISOString()));
  const change = {
    passwordHash: await hashPassword(password),
    // The link may come from a machine whose clock is ahead.
    passwordSetAt: new Date(Math.max(Date.now(), claim.issuedAt)).toISOString(),
    emailVerified: user.emailVerified || claim.mailed,
  };

  await changeAccount(platform, user, "password-reset", async (tx) => {
    const changed = await tx.update(users).set(change).where(unspent).returning();
    if (changed.length === 0) throw new Refusal("NOT_FOUND", SPENT);
    // Whoever made the account may not have owned the address, and must keep no way in.
    if (!user.emailVerified) await tx.delete(identities).where(eq(identities.userId, user.id));
    await endSessionsOf(platform, tx, user.id);
  });
  return { email: user.email };
}
