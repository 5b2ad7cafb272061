import { and, arrayContains, type Column, eq, type SQL, sql } from "drizzle-orm";
import { games } from "@/db/schema/catalogue";

export interface GameFilter {
  gameId?: string;
  projectId?: string;
  tag?: string;
  /** Part of a name or an address. */
  search?: string;
}

/** A condition on `games`. Undefined when the filter lets all through. */
export function gamesMatching({ gameId, projectId, tag, search }: GameFilter): SQL | undefined {
  return and(
    gameId ? eq(games.id, gameId) : undefined,
    projectId ? eq(games.projectId, projectId) : undefined,
    tag ? arrayContains(games.tags, [tag]) : undefined,
    search ? sql`strpos(lower(${games.name} || ' ' || ${games.target}), lower(${search})) > 0` : undefined,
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
