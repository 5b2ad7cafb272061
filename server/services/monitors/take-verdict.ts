import { sql } from "drizzle-orm";
import type { Verdict } from "@/core/evidence/report";
import { awaitsReview } from "@/core/patches/status";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { gameStates, plannedChecks, schedules } from "@/db/schema/monitoring";
import type { Run } from "@/db/schema/runs";
import { startTrace } from "../builds/trace-fault";
import { queueConditions } from "../conditions/queue-conditions";
import { tallyRun } from "../figures/tally-run";
import { findGame } from "../games/find-games";
import { followVerdict } from "../incidents/follow-verdict";
import { takePatches } from "../patches/take-patches";
import type { Scope } from "../scope";
import { followGame } from "./follow-game";
import { isOvertaken } from "./is-overtaken";
import { lockMonitor } from "./lock-monitor";
import { sameCheck } from "./same-check";

export type JudgedRun = Run & { verdict: Verdict };

/** All that follows from a verdict. It commits with the run's end, so it happens exactly once. */
export async function takeVerdict(scope: Scope, tx: Transaction, run: JudgedRun, now: number): Promise<void> {
  if (run.trigger === "trial" && !run.withoutPatchId) return;
  await lockMonitor(tx);
  const stored = await findGame(tx, run.gameId);
  const isMain = !run.condition && !run.furtherTemplateId;
  // Nothing of the game follows a candidate: no status, figure, patch or incident.
  if (run.candidate)
    return isMain ? queueConditions(scope, tx, { run, game: stored, isOutdated: true }) : undefined;
  const isOutdated = run.target !== stored.target || run.buildId !== stored.buildId;
  // First, so that any run which the verdict leads to takes the template as the patches leave it.
  if (!run.condition) await takePatches(scope, tx, { run, game: stored, isOutdated, now });
  if (run.trigger === "trial") return;
  await tallyRun(tx, run, stored);
  if (isMain) await queueConditions(scope, tx, { run, game: stored, isOutdated });
  const [state] = await tx.select().from(gameStates).where(sameCheck(gameStates, run));
  const startedAt = run.startedAt ?? run.createdAt;
  const runStartedAt =
    state && (run.fullRunId || state.runStartedAt > startedAt) ? state.runStartedAt : startedAt;
  // A short proof says that a full check still holds, which is no news once another has taken that one's place.
  if (run.fullRunId && run.fullRunId !== state?.runId) return;
  // A run of a former address or build, or one that a later run overtook, says nothing of the game as it is.
  if (isOutdated || (runStartedAt !== startedAt && (await isOvertaken(tx, run, startedAt)))) return;

  await startTrace(scope, tx, run);
  const game = run.fullRunId ? stored : await followGame(scope, tx, { run, game: stored, now }, state?.runId);
  const grace = sql`(select grace_minutes * interval '1 minute' from ${schedules} where id = ${plannedChecks.scheduleId})`;
  const nextExpected = sql`greatest(${plannedChecks.dueAt}, ${iso(now)}::timestamptz)`;
  if (isMain)
    await tx
      .update(plannedChecks)
      .set({ staleAt: sql`case when ${plannedChecks.dueAt} is not null then ${nextExpected} + ${grace} end` })
      .where(sameCheck(plannedChecks, run));

  // A run that only waits for a review has its own notice, and neither opens an incident nor ends one.
  const waits = awaitsReview(run.report);
  const before = state?.tracks ?? {};
  const followed = waits ? { tracks: before } : await followVerdict(scope, tx, { run, game, now }, before);
  const { target, verdict } = run;
  const latest = {
    runId: run.fullRunId ?? run.id,
    runStartedAt,
    target,
    verdict,
    awaitsReview: waits,
    ...followed,
  };
  await tx
    .insert(gameStates)
    .values({
      gameId: run.gameId,
      device: run.device,
      condition: run.condition,
      furtherTemplateId: run.furtherTemplateId,
      ...latest,
    })
    .onConflictDoUpdate({
      target: [
        gameStates.workspaceId,
        gameStates.gameId,
        gameStates.device,
        gameStates.condition,
        gameStates.furtherTemplateId,
      ],
      set: latest,
    });
}
