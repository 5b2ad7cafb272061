import { and, arrayContains, type Column, eq, ilike, or, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { containing } from "../paging";
import type { Scope } from "../scope";

export interface GameFilter {
  gameId?: string;
  projectId?: string;
  tag?: string;
  /** Words that must all be in the name, the address or a tag. */
  search?: string;
}

/** The `unaccent` extension would need rights that a hosted database may not give. A stroke is no accent to Unicode. */
function withoutAccents(text: SQL): SQL {
  return sql`case when octet_length(${text}) = length(${text}) then ${text}
    else translate(regexp_replace(normalize(${text}, nfd), '[\\u0300-\\u036f]', '', 'g'), 'øØłŁđĐı', 'oOlLdDi') end`;
}

/** A condition on `games`. Undefined when the filter lets all through. */
export function gamesMatching({ gameId, projectId, tag, search = "" }: GameFilter): SQL | undefined {
  const sought = search.split(/\s+/).filter(Boolean).map(containing);
  const words = sql`${games.name} || ' ' || array_to_string(${games.tags}, ' ')`;
  return and(
    gameId ? eq(games.id, gameId) : undefined,
    projectId ? eq(games.projectId, projectId) : undefined,
    tag ? arrayContains(games.tags, [tag]) : undefined,
    ...sought.map((word) =>
      or(
        ilike(games.target, word),
        sql`${withoutAccents(words)} ilike ${withoutAccents(sql`${word}::text`)}`,
      ),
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
  { actor }: Scope,
  tx: Transaction,
  column: Column,
  filter: GameFilter,
): Promise<SQL | undefined> {
  const matching = gamesMatching(filter);
  const listed =
    matching || actor?.projectIds ? await tx.select({ id: games.id }).from(games).where(matching) : undefined;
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
