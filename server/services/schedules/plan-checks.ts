import { and, eq, isNull, sql } from "drizzle-orm";
import type { Device } from "@/core/evidence/report";
import { nextDue, phaseOf } from "@/core/schedule/timetable";
import { iso, MINUTE } from "@/core/values/time";
import { games } from "@/db/schema/catalogue";
import { plannedChecks, type Schedule } from "@/db/schema/monitoring";
import { inBatches } from "../batches";
import { UPLOAD_PREFIX } from "../games/targets";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { keyOf, sameCheck } from "../monitors/same-check";
import { coveredBy } from "./covered-games";

/** A game whose only uploads are candidates would be overdue for ever. */
const HAS_SOMETHING_TO_PLAY = sql`(${games.buildId} is not null or ${games.target} not like ${`${UPLOAD_PREFIX}%`})`;

export const PLAN_KEY = [
  plannedChecks.workspaceId,
  plannedChecks.gameId,
  plannedChecks.device,
  plannedChecks.scheduleId,
];

function timesFor(
  schedule: Schedule,
  phase: number,
  now: number,
): Record<"dueAt" | "staleAt" | "probeAt", string | null> {
  const due = schedule.paused ? null : nextDue(schedule, phase, now);
  if (due === null) return { dueAt: null, staleAt: null, probeAt: null };
  const { graceMinutes, probeMinutes } = schedule;
  return {
    dueAt: iso(due),
    staleAt: iso(due + graceMinutes * MINUTE),
    probeAt: probeMinutes ? iso(now + Math.floor(phase * probeMinutes * MINUTE)) : null,
  };
}

/**
 * Gives a schedule one planned check for each device of each game that it covers now. With `afresh`, those that it
 * has get new times too.
 */
export async function planChecks(
  tx: LockedTransaction,
  schedule: Schedule,
  now: number,
  afresh = false,
): Promise<void> {
  const own = eq(plannedChecks.scheduleId, schedule.id);
  const covered = sql`(${coveredBy(schedule.covers)} and ${HAS_SOMETHING_TO_PLAY} and not ${games.paused})`;
  await tx.delete(plannedChecks).where(
    and(
      own,
      sql`not exists (
      select from ${games}
      where ${games.id} = ${plannedChecks.gameId} and ${plannedChecks.device} = any(${games.devices}) and ${covered})`,
    ),
  );
  const check = { gameId: games.id, device: sql<Device>`wanted.device` };
  const wanted = await tx
    .select(check)
    .from(games)
    .crossJoin(sql`unnest(${games.devices}) wanted(device)`)
    .leftJoin(plannedChecks, and(own, sameCheck(plannedChecks, check)))
    .where(and(covered, afresh ? undefined : isNull(plannedChecks.gameId)))
    // A game that is being deleted is passed over.
    .for("key share", { of: games, skipLocked: true });

  // An edit neither forgets a check that is due, nor makes a stale game look healthy.
  const isPast = sql`<= ${iso(now)}::timestamptz`;
  const set = {
    dueAt: sql`case when planned_checks.due_at ${isPast} and excluded.due_at is not null then planned_checks.due_at else excluded.due_at end`,
    staleAt: sql`case when planned_checks.stale_at ${isPast} then planned_checks.stale_at else excluded.stale_at end`,
    probeAt: sql`excluded.probe_at`,
  };
  for (const batch of inBatches(wanted)) {
    const rows = batch.map((one) => ({
      ...one,
      scheduleId: schedule.id,
      ...timesFor(schedule, phaseOf(keyOf(one)), now),
    }));
    await tx.insert(plannedChecks).values(rows).onConflictDoUpdate({ target: PLAN_KEY, set });
  }
}
