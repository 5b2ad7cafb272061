import { eq, inArray, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { found, Refusal } from "../refusal";

export async function findGame(tx: Transaction, gameId: string): Promise<Game> {
  return found(await tx.select().from(games).where(eq(games.id, gameId)), "game");
}

export function lockGamesWhere(tx: Transaction, which: SQL): Promise<Game[]> {
  return tx.select().from(games).where(which).orderBy(games.id).for("no key update");
}

/** Locks all of the games for a change, or refuses if one is missing. */
export async function lockGames(tx: Transaction, gameIds: string[]): Promise<Game[]> {
  const locked = await lockGamesWhere(tx, inArray(games.id, gameIds));
  if (locked.length === new Set(gameIds).size) return locked;
  const missing = gameIds.length > 1 ? "One of those games no longer exists." : "There is no such game.";
  throw new Refusal("NOT_FOUND", missing);
}

export async function lockGame(tx: Transaction, gameId: string): Promise<Game> {
  return found(await lockGames(tx, [gameId]), "game");
}
