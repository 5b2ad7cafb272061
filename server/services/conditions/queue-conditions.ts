import { and, eq, isNotNull } from "drizzle-orm";
import { conditionsAfter, deviceUnder, plainDeviceOf, plays } from "@/core/checks/check-plan";
import { isBrowser, VARIANTS, type Variant } from "@/core/checks/variants";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { hasRunUnderWay, sameCheck } from "../monitors/same-check";
import type { JudgedRun } from "../monitors/take-verdict";
import { type Check, queueChecks } from "../runs/start-run";
import type { Scope } from "../scope";

/**
 * Follows a plain run with one run for each of its conditions, and for each that waits to be confirmed. A game that
 * nobody can play would only show the same fault under each, so it gets none. The caller holds the monitor's lock.
 */
export async function queueConditions(
  scope: Scope,
  tx: Transaction,
  { run, game, isOutdated }: { run: JudgedRun; game: Game; isOutdated: boolean },
): Promise<void> {
  const doubts = isOutdated ? [] : await takeDoubts(tx, run, game);
  if (!plays(run.verdict) || run.target !== game.target) return;
  const isRoutine = run.trigger !== "manual" && run.trigger !== "api";
  const waiting: Variant[] = [];
  // With no worker that has the browser, each round would add a run to those that wait for one.
  for (const condition of isRoutine ? run.conditions.filter(isBrowser) : [])
    if (await hasRunUnderWay(tx, { ...run, condition })) waiting.push(condition);
  const checks = VARIANTS.flatMap((condition): Check[] => {
    const confirmsRunId = doubts.find((doubt) => doubt.condition === condition)?.doubtedRunId ?? undefined;
    if (!confirmsRunId && (!run.conditions.includes(condition) || waiting.includes(condition))) return [];
    return [
      { game, device: deviceUnder(condition, run.device), confirmsRunId, under: { condition, plain: run } },
    ];
  });
  const confirming = checks.filter(({ confirmsRunId }) => confirmsRunId);
  const others = checks.filter(({ confirmsRunId }) => !confirmsRunId);
  if (confirming.length > 0) await queueChecks(scope, tx, confirming, "confirmation");
  if (others.length > 0) await queueChecks(scope, tx, others, run.confirmsRunId ? "recheck" : run.trigger);
}

/** The failures that waited for this plain run. Whatever its verdict, they wait no longer. */
async function takeDoubts(
  tx: Transaction,
  run: JudgedRun,
  game: Game,
): Promise<(typeof gameStates.$inferSelect)[]> {
  const wanted = conditionsAfter(game, run.device);
  if (wanted.length === 0) return [];
  const waiting = await tx
    .select()
    .from(gameStates)
    .where(and(eq(gameStates.gameId, game.id), isNotNull(gameStates.doubtedRunId)));
  const own = waiting.filter((state) => plainDeviceOf(game, state) === run.device);
  for (const state of own)
    await tx.update(gameStates).set({ doubtedRunId: null }).where(sameCheck(gameStates, state));
  return own.filter(({ condition }) => condition && wanted.includes(condition));
}
