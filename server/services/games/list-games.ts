import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { GameStatus } from "@/core/catalogue/game-status";
import type { OwnCells } from "@/core/catalogue/own-columns";
import type { Transaction } from "@/db/client";
import { type Game, games, projects } from "@/db/schema/catalogue";
import { plannedChecks } from "@/db/schema/monitoring";
import { isMainRun, runs, speaksForGame } from "@/db/schema/runs";
import { type ExplainedStatus, withFailingUnder } from "../conditions/failing-under";
import { found } from "../refusal";
import { type RunSummary, summarise, summaryColumns } from "../runs/run-summary";
import { inScope, type Scope } from "../scope";
import { type GameFilter, gamesMatching } from "./game-filter";
import { IS_FOR_SOME, rankedGames, STATUS, STATUS_RANK } from "./game-status";
import { cellsOf } from "./own-columns";
import { type Standing, withStanding } from "./standing";
import { sampleOf } from "./targets";

const HISTORY_LENGTH = 20;
export const GAMES_PER_PAGE = 24;

export interface GameListFilter extends GameFilter {
  status?: GameStatus;
  /** Only these games. */
  among?: string[];
  limit?: number;
}

interface GameWithStatus extends Game, ExplainedStatus {
  projectName: string;
}

export interface GameView extends GameWithStatus {
  isSample: boolean;
  /** Null when no schedule covers it; its `nextAt` is null when all that do are paused. */
  plan: { nextAt: string | null } | null;
  /** The latest plain runs at its present address, newest first. */
  history: RunSummary[];
  columns: OwnCells;
}

/** A page of games: the worst status first, and then the newest. */
export function listGames(scope: Scope, filter: GameListFilter = {}, now = Date.now()): Promise<GameView[]> {
  return inScope(scope, async (tx) => {
    const page = await selectStatuses(tx, filter, now);
    const ids = page.map(({ id }) => id);
    const shown = tx
      .select({ id: games.id, target: games.target })
      .from(games)
      .where(inArray(games.id, ids))
      .as("shown");
    const latest = tx
      .select(summaryColumns)
      .from(runs)
      .where(and(eq(runs.gameId, shown.id), eq(runs.target, shown.target), speaksForGame, isMainRun))
      .orderBy(desc(runs.createdAt))
      .limit(HISTORY_LENGTH)
      .as("latest");
    const recent = await tx.select().from(shown).crossJoinLateral(latest).orderBy(desc(latest.createdAt));
    const plans = await tx
      .select({ gameId: plannedChecks.gameId, nextAt: sql`min(due_at)`.mapWith(plannedChecks.dueAt) })
      .from(plannedChecks)
      .where(inArray(plannedChecks.gameId, ids))
      .groupBy(plannedChecks.gameId);
    const cells = await cellsOf(tx, ids);
    return page.map((game) => ({
      ...game,
      columns: cells.get(game.id) ?? {},
      isSample: sampleOf(game.target) !== undefined,
      plan: plans.filter(({ gameId }) => gameId === game.id).map(({ nextAt }) => ({ nextAt }))[0] ?? null,
      history: recent
        .filter(({ latest }) => latest.gameId === game.id)
        .map(({ latest }) => summarise(latest)),
    }));
  });
}

export async function getGame(scope: Scope, gameId: string, now = Date.now()): Promise<GameView> {
  return found(await listGames(scope, { gameId }, now), "game");
}

/** The same list without histories, for when it is long. */
export function listStatuses(scope: Scope, filter: GameListFilter): Promise<(GameWithStatus & Standing)[]> {
  return inScope(scope, async (tx) => withStanding(scope, tx, await selectStatuses(tx, filter, Date.now())));
}

async function selectStatuses(
  tx: Transaction,
  filter: GameListFilter,
  now: number,
): Promise<GameWithStatus[]> {
  const { status, among, limit = GAMES_PER_PAGE } = filter;
  const wanted = and(gamesMatching(filter), among && inArray(games.id, among));
  const rows = await tx
    .select({ game: games, projectName: projects.name, status: STATUS, isForSome: IS_FOR_SOME })
    .from(games)
    .innerJoin(rankedGames(tx, wanted, now), sql`ranked.game_id = ${games.id}`)
    .innerJoin(projects, eq(projects.id, games.projectId))
    .where(and(among && inArray(games.id, among), status && eq(STATUS, status)))
    .orderBy(STATUS_RANK, desc(games.createdAt), games.id)
    .limit(limit);
  return withFailingUnder(
    tx,
    rows.map(({ game, ...rest }) => ({ ...game, ...rest })),
  );
}
