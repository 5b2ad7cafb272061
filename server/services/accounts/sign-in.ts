import { eq } from "drizzle-orm";
import { users } from "@/db/schema/accounts";
import { passwordMatches } from "@/server/platform/passwords";
import type { Platform } from "@/server/platform/platform";
import { Refusal } from "../refusal";

/** The user that the email and password belong to, or null. Only failures count towards the limits. */
export async function signIn(
  { db, limits }: Platform,
  { email, password }: { email: string; password: string },
  clientAddress: string,
): Promise<{ id: string; email: string } | null> {
  // Counted for each address, so that a stranger's guesses cannot lock the owner out.
  const emailKey = `${clientAddress} ${email}`;
  if (!(await limits.signInByAddress.take(clientAddress)) || !(await limits.signInByEmail.take(emailKey))) {
    throw new Refusal("TOO_MANY_REQUESTS", "Too many failed sign-ins. Try again in 15 minutes.");
  }
  const [user] = await db.select().from(users).where(eq(users.email, email));
  const matches = await passwordMatches(password, user?.passwordHash ?? undefined);
  if (!user || !matches) return null;
  await limits.signInByAddress.giveBack(clientAddress);
  await limits.signInByEmail.giveBack(emailKey);
  return { id: user.id, email: user.email };
}
