import { and, arrayContains, type Column, eq, ilike, or, type SQL, sql } from "drizzle-orm";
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
