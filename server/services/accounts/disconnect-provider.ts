import { and, eq } from "drizzle-orm";
import { identities } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";
import { changeAccount } from "../audit/change-account";
import { found, Refusal } from "../refusal";
import { signInProviders } from "./providers";
import type { SessionUser } from "./sessions";
import { signInMethods } from "./sign-in-methods";

export async function disconnectProvider(platform: Platform, user: SessionUser, id: string): Promise<void> {
  const named = signInProviders(platform.config).filter((provider) => provider.id === id);
  const { issuer } = found(named, "sign-in provider");
  if (!(await signInMethods(platform, user.id)).hasPassword) {
    throw new Refusal("CONFLICT", "Set a password first, so that you can still sign in.");
  }
  await changeAccount(platform, user, "provider-disconnected", (tx) =>
    tx.delete(identities).where(and(eq(identities.userId, user.id), eq(identities.issuer, issuer))),
  );
}
