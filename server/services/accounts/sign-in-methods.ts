import { eq } from "drizzle-orm";
import { identities, users } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";
import { found } from "../refusal";
import { type SignInProvider, signInProviders } from "./providers";

export interface SignInMethods {
  hasPassword: boolean;
  providers: (Pick<SignInProvider, "id" | "name"> & { connected: boolean })[];
}

export async function signInMethods({ db, config }: Platform, userId: string): Promise<SignInMethods> {
  const user = found(await db.select().from(users).where(eq(users.id, userId)), "user");
  const linked = await db.select().from(identities).where(eq(identities.userId, userId));
  return {
    hasPassword: user.passwordHash !== null,
    providers: signInProviders(config).map(({ id, name, issuer }) => ({
      id,
      name,
      connected: linked.some((identity) => identity.issuer === issuer),
    })),
  };
}
