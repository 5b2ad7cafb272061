import { and, eq, lte } from "drizzle-orm";
import type { Report, Verdict } from "@/core/evidence/report";
import { HOUR, iso, MINUTE } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { type OwedStep, owedSteps } from "@/db/schema/monitoring";
import { isMain, type Run, runs } from "@/db/schema/runs";
import { queueConditions } from "../conditions/queue-conditions";
import { findGame } from "../games/find-games";
import { takePatches } from "../patches/take-patches";
import { inScope, type Scope } from "../scope";
import { inLockedScope, type LockedTransaction, lockMonitor, startWatching } from "./lock-monitor";
import { takeStatus } from "./take-status";

export type JudgedRun = Run & { verdict: Verdict };

export interface Judged {
  run: JudgedRun;
  game: Game;
  /** The run was of a former address or build. */
  isOutdated: boolean;
  now: number;
}

type Step = (scope: Scope, tx: LockedTransaction, judged: Judged) => Promise<void>;

const STEPS: Record<OwedStep["step"], Step> = { patches: takePatches, status: takeStatus };
const RETRIED_AT_ONCE = 25;

/**
 * All that follows from a verdict, in the transaction that ends the run. A step that fails is undone alone, and queued
 * in that transaction, so that each happens exactly once and none can take the verdict with it.
 */
export async function takeVerdict(
  scope: Scope,
  unlocked: Transaction,
  run: JudgedRun,
  now: number,
): Promise<void> {
  if (run.trigger === "trial" && !run.withoutPatchId) return;
  const tx = await lockMonitor(unlocked);
  const judged = await judgedOf(tx, run, now);
  // Nothing of the game follows a candidate: no status, figure, patch or incident.
  if (run.candidate)
    return isMain(run) ? queueConditions(scope, tx, { ...judged, isOutdated: true }) : undefined;
  // First, so that any run which the verdict leads to takes the template as the patches leave it.
  if (!run.condition) await takeOrOwe(scope, tx, "patches", judged);
  if (run.trigger === "trial") return;
  // These are part of the check, and a pipeline that found none would pass without them.
  if (isMain(run)) await queueConditions(scope, tx, judged);
  await takeOrOwe(scope, tx, "status", judged);
}

/** Tries the steps that failed again, the oldest first. */
export async function takeOwedSteps(scope: Scope, now: number): Promise<void> {
  const isDue = lte(owedSteps.retryAt, iso(now));
  if ((await inScope(scope, (tx) => tx.$count(owedSteps, isDue))) === 0) return;
  await inLockedScope(scope, async (tx) => {
    const due = await tx
      .select({ owed: owedSteps, run: runs })
      .from(owedSteps)
      .innerJoin(runs, eq(runs.id, owedSteps.runId))
      .where(isDue)
      .orderBy(runs.finishedAt, owedSteps.step)
      .limit(RETRIED_AT_ONCE);
    for (const { owed, run } of due) {
      await tx.delete(owedSteps).where(and(eq(owedSteps.runId, run.id), eq(owedSteps.step, owed.step)));
      const ended = { ...run, report: JSON.parse(owed.report) as Report | null } as JudgedRun;
      await takeOrOwe(scope, tx, owed.step, await judgedOf(tx, ended, now), owed.failures);
    }
  });
}

async function judgedOf(tx: Transaction, run: JudgedRun, now: number): Promise<Judged> {
  const game = await findGame(tx, run.gameId);
  return { run, game, now, isOutdated: run.target !== game.target || run.buildId !== game.buildId };
}

async function takeOrOwe(
  scope: Scope,
  tx: LockedTransaction,
  step: OwedStep["step"],
  judged: Judged,
  failures = 0,
): Promise<void> {
  try {
    await tx.transaction((savepoint) => STEPS[step](scope, savepoint as LockedTransaction, judged));
  } catch (err) {
    const { id: runId, report } = judged.run;
    scope.platform.log.error({ err, runId, step }, "A step after a verdict failed, and will be tried again");
    const retryAt = iso(judged.now + Math.min(HOUR, (MINUTE / 4) * 2 ** failures));
    await tx
      .insert(owedSteps)
      .values({ runId, step, report: JSON.stringify(report), failures: failures + 1, retryAt });
    await startWatching(tx);
  }
}
