import { sql } from "drizzle-orm";
import { awaitsReview } from "@/core/patches/status";
import { iso } from "@/core/values/time";
import { gameStates, plannedChecks, schedules } from "@/db/schema/monitoring";
import { isMain } from "@/db/schema/runs";
import { startTrace } from "../builds/trace-fault";
import { tallyRun } from "../figures/tally-run";
import { followVerdict } from "../incidents/follow-verdict";
import type { Scope } from "../scope";
import { followGame } from "./follow-game";
import { isOvertaken } from "./is-overtaken";
import type { LockedTransaction } from "./lock-monitor";
import { sameCheck } from "./same-check";
import type { Judged } from "./take-verdict";

/** Brings a game's figures, status, changes and incidents up to date with a verdict. */
export async function takeStatus(
  scope: Scope,
  tx: LockedTransaction,
  { run, game: stored, isOutdated, now }: Judged,
): Promise<void> {
  await tallyRun(tx, run, stored);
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
  if (isMain(run))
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
