import { and, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { MAX_GAMES_AT_ONCE } from "@/core/workspace/limits";
import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { isMainRun, runs, speaksForGame } from "@/db/schema/runs";
import { type ExplainedStatus, withFailingUnder } from "../conditions/failing-under";
import { olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { summarise, summaryColumns } from "../runs/run-summary";
import { inScope, type Scope } from "../scope";
import { type GameFilter, gamesMatching } from "./game-filter";
import { IS_FOR_SOME, rankedGames, STATUS } from "./game-status";

const PAGE_SIZE = 50;
const byName = [sql`lower(${games.name})`, games.id];

type GameWithStatus = Game & ExplainedStatus;

export interface CataloguePage {
  games: (GameWithStatus & { thumbnailUrl: string | null })[];
  total: number;
  /** From 1. A page past the end gives the last one. */
  page: number;
  pageSize: number;
}

/** By name, in numbered pages. */
export function searchGames(scope: Scope, filter: GameFilter, wanted: number): Promise<CataloguePage> {
  return inScope(scope, async (tx) => {
    const total = await tx.$count(games, gamesMatching(filter));
    const page = Math.max(1, Math.min(wanted, Math.ceil(total / PAGE_SIZE)));
    const rows = await tx
      .select()
      .from(games)
      .where(gamesMatching(filter))
      .orderBy(...byName)
      .limit(PAGE_SIZE)
      .offset((page - 1) * PAGE_SIZE);
    const pictures = await latestPictures(tx, rows);
    const shown = (await withStatus(tx, rows)).map((game) => ({
      ...game,
      thumbnailUrl: pictures.get(game.id) ?? null,
    }));
    return { games: shown, total, page, pageSize: PAGE_SIZE };
  });
}

/** Newest first, by cursor, so that a script which adds or deletes games as it goes misses none. */
export function pageGames(
  scope: Scope,
  { limit, cursor, ...filter }: GameFilter & PageRequest,
): Promise<Page<GameWithStatus>> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ row: games, position: positionOf(games) })
      .from(games)
      .where(and(gamesMatching(filter), olderThan(games, cursor)))
      .orderBy(desc(games.createdAt), desc(games.id))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit);
    return { items: await withStatus(tx, items), nextCursor };
  });
}

export async function matchingIds(scope: Scope, filter: GameFilter): Promise<string[]> {
  const rows = await inScope(scope, (tx) =>
    tx
      .select({ id: games.id })
      .from(games)
      .where(gamesMatching(filter))
      .orderBy(...byName)
      .limit(MAX_GAMES_AT_ONCE),
  );
  return rows.map(({ id }) => id);
}

const among = (some: Game[]) =>
  inArray(
    games.id,
    some.map(({ id }) => id),
  );

async function withStatus(tx: Transaction, some: Game[]): Promise<GameWithStatus[]> {
  const rows = await tx
    .select({ id: sql<string>`ranked.game_id`, status: STATUS, isForSome: IS_FOR_SOME })
    .from(rankedGames(tx, among(some), Date.now()));
  const statuses = new Map((await withFailingUnder(tx, rows)).map((row) => [row.id, row]));
  return some.map((game) => ({ ...game, status: "unchecked", failingUnder: [], ...statuses.get(game.id) }));
}

async function latestPictures(tx: Transaction, some: Game[]): Promise<Map<string, string | null>> {
  const latest = tx
    .select(summaryColumns)
    .from(runs)
    .where(and(eq(runs.gameId, games.id), isNotNull(runs.thumbnail), isMainRun, speaksForGame))
    .orderBy(desc(runs.createdAt))
    .limit(1)
    .as("latest");
  const rows = await tx.select().from(games).crossJoinLateral(latest).where(among(some));
  return new Map(rows.map(({ latest: run }) => [run.gameId, summarise(run).thumbnailUrl]));
}
