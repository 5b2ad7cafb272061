import { users } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";

export async function hasAccounts({ db }: Platform): Promise<boolean> {
  return (await db.select({ id: users.id }).from(users).limit(1)).length > 0;
}
