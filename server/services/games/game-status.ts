import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { GAME_STATUSES, type GameStatus } from "@/core/catalogue/game-status";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { gameStates, plannedChecks } from "@/db/schema/monitoring";
import { isWanted } from "../conditions/is-wanted";
import { sameCheck } from "../monitors/same-check";

const ORDER = sql.raw(`'{${GAME_STATUSES.join()}}'::text[]`);

export const STATUS_RANK = sql<number>`ranked.rank`;
export const STATUS = sql<GameStatus>`(${ORDER})[ranked.rank]`;
/** Only a condition or a further template makes the status as bad as it is. */
export const IS_FOR_SOME = sql<boolean>`ranked.rank < ranked.plain_rank`;

/**
 * A subquery, `ranked`, of each game's `game_id` and the `rank` of its status. Staleness is worked out here, as it is
 * read, so that it shows even when no scheduler is running.
 */
export function rankedGames(tx: Transaction, where: SQL | undefined, now: number): SQL {
  const check = { gameId: games.id, device: sql`wanted.device` };
  const under = alias(gameStates, "under");
  const plainRank = sql`min(least(
    array_position(${ORDER}, coalesce(${gameStates.verdict}, 'unchecked')),
    case when ${plannedChecks.gameId} is not null or ${gameStates.awaitsReview} then array_position(${ORDER}, 'stale') end))`;
  // Without checks, nothing would tell that the game has changed since.
  const byHand = sql`case when ${games.verifiedBy} is not null and count(${plannedChecks.gameId}) = 0 then array_position(${ORDER}, 'verified') end`;
  const ranks = tx
    .select({
      gameId: sql`${games.id}`.as("game_id"),
      createdAt: sql`${games.createdAt}`.as("added_at"),
      plainRank: sql`${plainRank}`.as("plain_rank"),
      rank: sql`greatest(least(${plainRank}, min(array_position(${ORDER}, ${under.verdict}))), ${byHand})`.as(
        "rank",
      ),
    })
    .from(games)
    .crossJoin(sql`unnest(${games.devices}) wanted(device)`)
    .leftJoin(gameStates, and(sameCheck(gameStates, check), eq(gameStates.target, games.target)))
    .leftJoin(under, and(eq(under.gameId, games.id), eq(under.target, games.target), isWanted(under)))
    .leftJoin(plannedChecks, and(sameCheck(plannedChecks, check), lte(plannedChecks.staleAt, iso(now))))
    .where(where)
    .groupBy(games.id);
  return sql`${ranks} ranked`;
}

/** The newest game of each status comes first. Ranking is the wall's main cost, so this serves both its counts and its page. */
export async function idsByStatus(
  tx: Transaction,
  where: SQL | undefined,
  now: number,
): Promise<Record<GameStatus, string[]>> {
  const rows = await tx
    .select({
      status: STATUS,
      ids: sql<string>`string_agg(game_id::text, ' ' order by added_at desc, game_id)`,
    })
    .from(rankedGames(tx, where, now))
    .groupBy(STATUS_RANK);
  return byStatus((status) => rows.find((row) => row.status === status)?.ids.split(" ") ?? []);
}

export function countsOf(ids: Record<GameStatus, string[]>): Record<GameStatus, number> {
  return byStatus((status) => ids[status].length);
}

function byStatus<Value>(valueFor: (status: GameStatus) => Value): Record<GameStatus, Value> {
  return Object.fromEntries(GAME_STATUSES.map((status) => [status, valueFor(status)])) as Record<
    GameStatus,
    Value
  >;
}
