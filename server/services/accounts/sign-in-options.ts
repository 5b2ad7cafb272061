import { users } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";
import { type SignInProvider, signInProviders } from "./providers";

export interface SignInOptions {
  hasAccounts: boolean;
  signUpOpen: boolean;
  sendsMail: boolean;
  providers: Pick<SignInProvider, "id" | "name">[];
}

export async function signInOptions({ db, config, mailer }: Platform): Promise<SignInOptions> {
  const hasAccounts = (await db.select({ id: users.id }).from(users).limit(1)).length > 0;
  return {
    hasAccounts,
    signUpOpen: config.signUp === "open" || !hasAccounts,
    sendsMail: mailer !== null,
    providers: signInProviders(config).map(({ id, name }) => ({ id, name })),
  };
}
