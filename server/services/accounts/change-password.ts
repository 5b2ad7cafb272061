import { eq } from "drizzle-orm";
import { users } from "@/db/schema/accounts";
import { hashPassword, passwordMatches } from "@/server/platform/passwords";
import type { Platform } from "@/server/platform/platform";
import { changeAccount } from "../audit/change-account";
import { found, Refusal } from "../refusal";
import { endSessionsOf, type SessionUser } from "./sessions";

/** Ends every other session. Someone who has no password yet needs no `current` one. */
export async function changePassword(
  platform: Platform,
  user: SessionUser,
  { current, password }: { current: string; password: string },
): Promise<void> {
  if (!(await platform.limits.passwordChangeByUser.take(user.id))) {
    throw new Refusal("TOO_MANY_REQUESTS", "Too many tries. Try again in 15 minutes.");
  }
  const stored = found(await platform.db.select().from(users).where(eq(users.id, user.id)), "user");
  if (stored.passwordHash && !(await passwordMatches(current, stored.passwordHash))) {
    throw new Refusal("BAD_REQUEST", "That is not your current password.");
  }
  const passwordHash = await hashPassword(password);
  await changeAccount(platform, user, "password-changed", async (tx) => {
    await tx
      .update(users)
      .set({ passwordHash, passwordSetAt: new Date().toISOString() })
      .where(eq(users.id, user.id));
    await endSessionsOf(platform, tx, user.id, user.sessionId);
  });
}
