import { and, desc, eq, isNull } from "drizzle-orm";
import type { OwnCells } from "@/core/catalogue/own-columns";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { runs } from "@/db/schema/runs";
import type { ExplainedStatus } from "../conditions/failing-under";
import type { Scope } from "../scope";
import { workspaceUrl } from "../workspaces/current-workspace";
import { isAmong } from "./game-filter";
import { cellsOf } from "./own-columns";

export interface Standing {
  /** These three are of the full check that gives the game its status, or else of its latest. */
  reason: string | null;
  checkedAt: string | null;
  runUrl: string | null;
  columns: OwnCells;
}

/** Adds what a list of games needs to be acted on, with no history of runs. */
export async function withStanding<Row extends Game & ExplainedStatus>(
  scope: Scope,
  tx: Transaction,
  rows: Row[],
): Promise<(Row & Standing)[]> {
  const ids = rows.map(({ id }) => id);
  const { id, gameId, target, device, verdict, summary, createdAt } = runs;
  const latest = await tx
    .select({ id, gameId, target, device, verdict, summary, createdAt })
    .from(gameStates)
    .innerJoin(runs, eq(runs.id, gameStates.runId))
    .where(
      and(
        isAmong(gameStates.gameId, ids),
        isNull(gameStates.condition),
        isNull(gameStates.furtherTemplateId),
      ),
    )
    .orderBy(desc(createdAt));
  const byGame = new Map(ids.map((one) => [one, [] as typeof latest]));
  for (const run of latest) byGame.get(run.gameId)?.push(run);
  const [cells, pages] = [await cellsOf(tx, ids), await workspaceUrl(scope, tx)];
  return rows.map((game) => {
    const own = byGame
      .get(game.id)
      ?.filter((run) => run.target === game.target && game.devices.includes(run.device));
    const run = game.failingUnder[0] ?? own?.find((one) => one.verdict === game.status) ?? own?.[0];
    return {
      ...game,
      reason: run?.summary ?? null,
      checkedAt: run?.createdAt ?? null,
      runUrl: run ? `${pages}/runs/${run.id}` : null,
      columns: cells.get(game.id) ?? {},
    };
  });
}
