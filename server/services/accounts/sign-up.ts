import { hashPassword } from "@/server/platform/passwords";
import type { Platform } from "@/server/platform/platform";
import { requireInvitation } from "../invitations/find-invitation";
import { Refusal } from "../refusal";
import { createAccount } from "./create-account";

interface SignUp {
  email: string;
  password: string;
  workspaceName?: string;
  /** An invitation's token. */
  invitation?: string;
}

export async function signUp(
  platform: Platform,
  { email, password, workspaceName, invitation: token }: SignUp,
  clientAddress: string,
): Promise<{ slug: string }> {
  if (!(await platform.limits.signUpByAddress.take(clientAddress))) {
    throw new Refusal("TOO_MANY_REQUESTS", "Too many sign-ups came from your address. Try again in an hour.");
  }
  const invitation = token === undefined ? undefined : await requireInvitation(platform, token);
  const user = { email, passwordHash: await hashPassword(password) };
  const { slug } = await platform.db.transaction((tx) =>
    createAccount(platform, tx, { user, invitation, workspaceName }),
  );
  // A whole team may join from one office.
  if (invitation) await platform.limits.signUpByAddress.giveBack(clientAddress);
  return { slug };
}
