import { and, desc, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { GameStatus } from "@/core/catalogue/game-status";
import { sortByCell } from "@/core/catalogue/own-columns";
import { MAX_GAMES_AT_ONCE } from "@/core/workspace/limits";
import type { Transaction } from "@/db/client";
import { type Game, gameColumns, games } from "@/db/schema/catalogue";
import { isMainRun, runs, speaksForGame } from "@/db/schema/runs";
import { type ExplainedStatus, withFailingUnder } from "../conditions/failing-under";
import { olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { summarise, summaryColumns } from "../runs/run-summary";
import { inScope, type Scope } from "../scope";
import { type GameFilter, gamesMatching } from "./game-filter";
import { IS_FOR_SOME, rankedGames, STATUS } from "./game-status";
import { columnTitles } from "./own-columns";
import { type Standing, withStanding } from "./standing";

const PAGE_SIZE = 50;
const byName = [sql`lower(${games.name})`, games.id];

type GameWithStatus = Game & ExplainedStatus;

export interface CataloguePage {
  games: (GameWithStatus & Standing & { thumbnailUrl: string | null })[];
  /** The titles of the catalogue's own columns. */
  columns: string[];
  total: number;
  /** From 1. A page past the end gives the last one. */
  page: number;
  pageSize: number;
}

export interface CatalogueFilter extends GameFilter {
  status?: GameStatus;
}

/** The title of one of the catalogue's own columns. Its largest numbers come first, and its words from A. */
type Sorted = CatalogueFilter & { sort?: string };

function gamesWith(tx: Transaction, filter: CatalogueFilter): SQL | undefined {
  const matching = gamesMatching(filter);
  if (!filter.status) return matching;
  return sql`${games.id} = any(array(select ranked.game_id from ${rankedGames(tx, matching, Date.now())} where ${STATUS} = ${filter.status}))`;
}

async function sortedIds(tx: Transaction, filter: Sorted): Promise<string[]> {
  const rows = await tx
    .select({ id: games.id, cell: sql<string | null>`${gameColumns.cells} ->> ${filter.sort ?? ""}::text` })
    .from(games)
    .leftJoin(gameColumns, eq(gameColumns.gameId, games.id))
    .where(gamesWith(tx, filter))
    .orderBy(...byName);
  return sortByCell(rows, ({ cell }) => cell).map(({ id }) => id);
}

/** By name or by a column, in numbered pages. */
export function searchGames(scope: Scope, filter: Sorted, wanted: number): Promise<CataloguePage> {
  return inScope(scope, async (tx) => {
    const all = await sortedIds(tx, filter);
    const page = Math.max(1, Math.min(wanted, Math.ceil(all.length / PAGE_SIZE)));
    const ids = all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
    const rows = await tx.select().from(games).where(inArray(games.id, ids));
    rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    const pictures = await latestPictures(tx, rows);
    const shown = (await withStanding(scope, tx, await withStatus(tx, rows))).map((game) => ({
      ...game,
      thumbnailUrl: pictures.get(game.id) ?? null,
    }));
    return { games: shown, total: all.length, page, pageSize: PAGE_SIZE, columns: await columnTitles(tx) };
  });
}

/** Newest first, by cursor, so that a script which adds or deletes games as it goes misses none. */
export function pageGames(
  scope: Scope,
  { limit, cursor, ...filter }: CatalogueFilter & PageRequest,
): Promise<Page<GameWithStatus & Standing>> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ row: games, position: positionOf(games) })
      .from(games)
      .where(and(gamesWith(tx, filter), olderThan(games, cursor)))
      .orderBy(desc(games.createdAt), desc(games.id))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit);
    return { items: await withStanding(scope, tx, await withStatus(tx, items)), nextCursor };
  });
}

export async function matchingIds(scope: Scope, filter: Sorted): Promise<string[]> {
  return (await inScope(scope, (tx) => sortedIds(tx, filter))).slice(0, MAX_GAMES_AT_ONCE);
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
    .where(
      and(
        eq(runs.gameId, games.id),
        eq(runs.target, games.target),
        isNotNull(runs.thumbnail),
        isMainRun,
        speaksForGame,
      ),
    )
    .orderBy(desc(runs.createdAt))
    .limit(1)
    .as("latest");
  const rows = await tx.select().from(games).crossJoinLateral(latest).where(among(some));
  return new Map(rows.map(({ latest: run }) => [run.gameId, summarise(run).thumbnailUrl]));
}
