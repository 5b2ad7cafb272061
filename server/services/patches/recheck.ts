import { and, eq, not, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { patchGames, type StoredPatch } from "@/db/schema/healing";
import { gameStates } from "@/db/schema/monitoring";
import { gameTemplates } from "@/db/schema/templates";
import { isUnderWay } from "../monitors/same-check";
import { queueChecks } from "../runs/start-run";
import type { Scope } from "../scope";

/** A condition on `patch_games`: the game's status is held up by a review. */
export const isWaiting = sql`exists (
  select from ${gameStates}
  where ${gameStates.gameId} = ${patchGames.gameId} and ${gameStates.awaitsReview} and ${gameStates.runId} = ${patchGames.runId})`;

/** Checks some of a patch's games again, if they still take its template and no run of them is under way. */
export async function recheck(
  scope: Scope,
  tx: Transaction,
  { id, templateId }: StoredPatch,
  which: SQL | undefined,
): Promise<void> {
  const furtherTemplateId = sql<
    string | null
  >`case when ${gameTemplates.further} then ${gameTemplates.templateId} end`;
  const check = { gameId: patchGames.gameId, device: patchGames.device, furtherTemplateId };
  const checks = await tx
    .select({ game: games, device: patchGames.device, furtherTemplateId })
    .from(patchGames)
    .innerJoin(games, eq(games.id, patchGames.gameId))
    .innerJoin(
      gameTemplates,
      and(eq(gameTemplates.gameId, games.id), eq(gameTemplates.templateId, templateId)),
    )
    .where(and(eq(patchGames.patchId, id), which, not(isUnderWay(check))))
    .for("key share", { of: games, skipLocked: true });
  await queueChecks(scope, tx, checks, "recheck");
}
