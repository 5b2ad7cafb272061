import { sql } from "drizzle-orm";
import { inScope } from "@/server/services/scope";
import { listTables } from "../access/world";
import type { Member } from "../support/members";

/** What every release's data folder holds. Old archives cannot change, so neither can these. */
export const CONTENTS = {
  account: { email: "keeper@example.com", password: "a password for an old release" },
  template: { name: "Way in", source: "steps:\n  - press: Space\n" },
  variable: { name: "WORD", value: "open sesame", secret: true },
  channelAddress: "https://hooks.invalid/",
  modelKey: "not-a-real-key",
  savedRunTemplate: "name: Way in\nsteps:\n  - click_by_text: Play\n  - play: {}\n",
};

/** How many rows a workspace has in each table. */
export async function countRows({ scope }: Member) {
  const counts: Record<string, number> = {};
  for (const { name, forced } of await listTables(scope.platform))
    if (forced) counts[name] = await inScope(scope, (tx) => tx.$count(sql`${sql.identifier(name)}`));
  return counts;
}
