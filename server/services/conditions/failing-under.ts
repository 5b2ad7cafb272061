import { and, eq, inArray } from "drizzle-orm";
import type { GameStatus } from "@/core/catalogue/game-status";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { runs } from "@/db/schema/runs";
import { type RunSummary, summarise, summaryColumns } from "../runs/run-summary";
import { isWanted } from "./is-wanted";

export interface ExplainedStatus {
  status: GameStatus;
  /** The runs of conditions and further templates that give the game its status. Empty when its main check gives it. */
  failingUnder: RunSummary[];
}

/** Says of each game for whom its status holds. */
export async function withFailingUnder<Row extends { id: string; status: GameStatus; isForSome: boolean }>(
  tx: Transaction,
  rows: Row[],
): Promise<(Omit<Row, "isForSome"> & ExplainedStatus)[]> {
  const ids = rows.filter(({ isForSome }) => isForSome).map(({ id }) => id);
  const latest =
    ids.length === 0
      ? []
      : await tx
          .select(summaryColumns)
          .from(gameStates)
          .innerJoin(games, and(eq(games.id, gameStates.gameId), eq(games.target, gameStates.target)))
          .innerJoin(runs, eq(runs.id, gameStates.runId))
          .where(and(inArray(games.id, ids), isWanted(gameStates)))
          .orderBy(gameStates.condition, runs.furtherTemplateName, gameStates.device);
  return rows.map((row) => {
    const { isForSome: _, ...game } = row;
    const { id, status } = row;
    const own = latest.filter(({ gameId, verdict }) => gameId === id && verdict === status);
    return { ...game, status, failingUnder: own.map(summarise) };
  });
}
