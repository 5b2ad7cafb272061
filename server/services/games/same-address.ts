import { inArray, sql } from "drizzle-orm";
import { spellingsOf } from "@/core/network/target-url";
import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { currentWorkspace } from "@/db/schema/columns";
import { refuseOn } from "../refusal";

/** Until the transaction ends, no other gives a game an address. No index can tell two spellings for one. */
export async function lockAddresses(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('addresses ' || ${currentWorkspace}))`);
}

/** The game at an address, with or without its last slash. Where each spelling has a game, the one that was typed. */
export async function gameAt(tx: Transaction, target: string): Promise<Game | undefined> {
  const alike = await tx
    .select()
    .from(games)
    .where(inArray(games.target, spellingsOf(target)));
  return alike.find((game) => game.target === target) ?? alike[0];
}

/** For a `catch`. Someone who is limited to projects does not see the game that is in the way. */
export const refuseHiddenAddress = refuseOn(
  "games_target",
  "Another game in this workspace already has that address.",
);
