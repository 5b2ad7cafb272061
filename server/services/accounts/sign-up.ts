import { users } from "@/db/schema/accounts";
import { hashPassword } from "@/server/platform/passwords";
import type { Platform } from "@/server/platform/platform";
import { Refusal } from "../refusal";
import { createWorkspace } from "../workspaces/create-workspace";

interface SignUp {
  email: string;
  password: string;
  workspaceName: string;
}

export async function signUp(
  platform: Platform,
  { email, password, workspaceName }: SignUp,
  clientAddress: string,
): Promise<{ slug: string }> {
  if (!(await platform.limits.signUpByAddress.take(clientAddress))) {
    throw new Refusal("TOO_MANY_REQUESTS", "Too many sign-ups came from your address. Try again in an hour.");
  }
  const passwordHash = await hashPassword(password);
  return platform.db.transaction(async (tx) => {
    const [user] = await tx.insert(users).values({ email, passwordHash }).onConflictDoNothing().returning();
    if (!user) throw new Refusal("CONFLICT", "That email address already has an account. Sign in instead.");
    return createWorkspace(tx, user.id, workspaceName);
  });
}
