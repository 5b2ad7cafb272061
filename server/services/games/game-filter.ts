import { and, arrayContains, type Column, eq, ilike, or, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { containing } from "../paging";

export interface GameFilter {
  gameId?: string;
  projectId?: string;
  tag?: string;
  /** Words that must all be in the name, the address or a tag. */
  search?: string;
}

/** A condition on `games`. Undefined when the filter lets all through. */
export function gamesMatching({ gameId, projectId, tag, search = "" }: GameFilter): SQL | undefined {
  const words = search.split(/\s+/).filter(Boolean).map(containing);
  const tags = sql`array_to_string(${games.tags}, ' ')`;
  return and(
    gameId ? eq(games.id, gameId) : undefined,
    projectId ? eq(games.projectId, projectId) : undefined,
    tag ? arrayContains(games.tags, [tag]) : undefined,
    ...words.map((word) =>
      or(ilike(games.name, word), ilike(games.target, word), sql`${tags} ilike ${word}`),
    ),
  );
}

/** The same condition, on another table's column of game ids. */
export function ofGamesMatching(column: Column, { gameId, ...rest }: GameFilter): SQL | undefined {
  const matching = gamesMatching(rest);
  return and(
    gameId ? eq(column, gameId) : undefined,
    matching && sql`${column} in (select ${games.id} from ${games} where ${matching})`,
  );
}

/** The same again, for a table of millions. Given the ids themselves, the planner knows whether they are few or many. */
export async function ofListedGames(
  tx: Transaction,
  column: Column,
  filter: GameFilter,
): Promise<SQL | undefined> {
  const matching = gamesMatching(filter);
  const listed = matching && (await tx.select({ id: games.id }).from(games).where(matching));
  return (
    listed &&
    isAmong(
      column,
      listed.map(({ id }) => id),
    )
  );
}

/** Takes one parameter, however many ids there are. */
export function isAmong(column: Column, ids: string[]): SQL {
  return sql`${column} = any(${sql.param(ids, games.tags)})`;
}
