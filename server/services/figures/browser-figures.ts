import { and, count, eq, inArray, sql } from "drizzle-orm";
import { OTHER_BROWSERS, type OtherBrowser } from "@/core/checks/browsers";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { isWanted } from "../conditions/is-wanted";
import { type GameFilter, gamesMatching } from "../games/game-filter";

/** Of the games that are checked in a further browser, by their latest run there. */
export interface BrowserFigures {
  browser: OtherBrowser;
  games: number;
  broken: number;
}

export function selectBrowserFigures(tx: Transaction, filter: GameFilter): Promise<BrowserFigures[]> {
  return tx
    .select({
      browser: sql<OtherBrowser>`${gameStates.condition}`,
      games: count(),
      broken: sql<number>`(count(*) filter (where ${gameStates.verdict} = 'broken'))::int`,
    })
    .from(gameStates)
    .innerJoin(games, and(eq(games.id, gameStates.gameId), eq(games.target, gameStates.target)))
    .where(
      and(inArray(gameStates.condition, [...OTHER_BROWSERS]), isWanted(gameStates), gamesMatching(filter)),
    )
    .groupBy(gameStates.condition)
    .orderBy(gameStates.condition);
}
