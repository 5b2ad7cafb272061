import { GAME_STATUSES, type GameStatus } from "@/core/catalogue/game-status";
import { gamesMatching } from "../games/game-filter";
import { countsOf, idsByStatus } from "../games/game-status";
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
  const ranked = await inScope(scope, (tx) => idsByStatus(tx, gamesMatching(filter), now));
  const ids = filter.status ? ranked[filter.status] : GAME_STATUSES.flatMap((status) => ranked[status]);
  const pages = Math.max(1, Math.ceil(ids.length / GAMES_PER_PAGE));
  const page = Math.min(wanted, pages);
  const among = ids.slice((page - 1) * GAMES_PER_PAGE, page * GAMES_PER_PAGE);
  return { games: await listGames(scope, { among }, now), counts: countsOf(ranked), page, pages };
}
