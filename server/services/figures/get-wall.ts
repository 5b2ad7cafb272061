import type { GameStatus } from "@/core/game-status";
import { gamesMatching } from "../games/game-filter";
import { countByStatus } from "../games/game-status";
import { GAMES_PER_PAGE, type GameListFilter, type GameView, listGames } from "../games/list-games";
import { inScope, type Scope } from "../scope";

export interface Wall {
  games: GameView[];
  /** Of the games that pass every filter but the status. */
  counts: Record<GameStatus, number>;
  page: number;
  pages: number;
}

/** A page past the end gives the last one, as when its games have just recovered. */
export async function getWall(
  scope: Scope,
  filter: GameListFilter,
  wanted: number,
  now = Date.now(),
): Promise<Wall> {
  const counts = await inScope(scope, (tx) => countByStatus(tx, gamesMatching(filter), now));
  const total = filter.status
    ? counts[filter.status]
    : Object.values(counts).reduce((sum, count) => sum + count);
  const pages = Math.max(1, Math.ceil(total / GAMES_PER_PAGE));
  const page = Math.min(wanted, pages);
  return {
    games: await listGames(scope, { ...filter, offset: (page - 1) * GAMES_PER_PAGE }, now),
    counts,
    page,
    pages,
  };
}
