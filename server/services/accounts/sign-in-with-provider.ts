import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { SignInFailure } from "@/core/workspace/sign-in-failures";
import { identities, users } from "@/db/schema/accounts";
import { asOwner } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { changeAccount } from "../audit/change-account";
import { findInvitation } from "../invitations/find-invitation";
import { isRefusal } from "../refusal";
import { createAccount } from "./create-account";

/** What a provider says of the person who signed in there. */
export interface ProviderAccount {
  issuer: string;
  subject: string;
  email: string | undefined;
  emailVerified: boolean;
}

interface Circumstances {
  /** Someone who is signed in is connecting the provider to that account. */
  signedIn?: { id: string; email: string } | null;
  /** The token of the invitation that they came from. */
  invitation?: string;
}

type Outcome = { userId: string } | { failure: SignInFailure };

export async function signInWithProvider(
  platform: Platform,
  account: ProviderAccount,
  { signedIn, invitation }: Circumstances = {},
): Promise<Outcome> {
  const { issuer, subject, email } = account;
  const [known] = await platform.db
    .select()
    .from(identities)
    .where(and(eq(identities.issuer, issuer), eq(identities.subject, subject)));
  if (known && signedIn && signedIn.id !== known.userId) return { failure: "connected-elsewhere" };
  if (known) return { userId: known.userId };
  if (signedIn) return connect(platform, signedIn, account);
  if (!email) return { failure: "no-email" };

  const [namesake] = await platform.db.select().from(users).where(eq(users.email, email));
  if (!namesake) return register(platform, { ...account, email }, invitation);
  // Either side may have merely typed the address, to get at the other's account.
  if (!account.emailVerified || !namesake.emailVerified) return { failure: "not-connected" };
  return connect(platform, namesake, account);
}

async function connect(
  platform: Platform,
  user: { id: string; email: string },
  { issuer, subject, email, emailVerified }: ProviderAccount,
): Promise<Outcome> {
  await changeAccount(platform, user, "provider-connected", async (tx) => {
    await tx.insert(identities).values({ issuer, subject, userId: user.id });
    if (emailVerified && email === user.email) {
      await tx.update(users).set({ emailVerified }).where(eq(users.id, user.id));
    }
  });
  return { userId: user.id };
}

async function register(
  platform: Platform,
  { issuer, subject, email, emailVerified }: ProviderAccount & { email: string },
  token: string | undefined,
): Promise<Outcome> {
  const invitation = token ? await findInvitation(platform, token) : undefined;
  if (invitation?.email && invitation.email !== email) return { failure: "other-invitee" };
  const userId = randomUUID();
  try {
    await platform.db.transaction(async (tx) => {
      await createAccount(platform, tx, { user: { id: userId, email, emailVerified }, invitation });
      await asOwner(tx, () => tx.insert(identities).values({ issuer, subject, userId }));
    });
    return { userId };
  } catch (error) {
    if (isRefusal(error) && error.code === "FORBIDDEN") return { failure: "closed" };
    throw error;
  }
}
