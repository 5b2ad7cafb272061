import { eq, lte, sql } from "drizzle-orm";
import { chooseDepth } from "@/core/checks/depth";
import { nextDue, outsideMaintenance, phaseOf } from "@/core/schedule/timetable";
import { iso } from "@/core/values/time";
import { games } from "@/db/schema/catalogue";
import { schedules as allSchedules, plannedChecks, type Schedule } from "@/db/schema/monitoring";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { isUnderWay, keyOf } from "../monitors/same-check";
import { found } from "../refusal";
import { type Check, queueChecks } from "../runs/start-run";
import type { Scope } from "../scope";
import { PLAN_KEY } from "./plan-checks";

/** The rest wait for the next tick, so that a long catch-up never holds the lock for long. */
const PER_TICK = 1000;

/** Queues each due check and moves it to its next turn, together. */
export async function queueDueChecks(
  scope: Scope,
  tx: LockedTransaction,
  schedules: Schedule[],
  now: number,
): Promise<void> {
  const depth = sql`coalesce(${allSchedules.depth}, ${games.depth})`;
  const due = await tx
    .select({ plan: plannedChecks, game: games, underWay: isUnderWay(plannedChecks, depth) })
    .from(plannedChecks)
    .innerJoin(games, eq(games.id, plannedChecks.gameId))
    .innerJoin(allSchedules, eq(allSchedules.id, plannedChecks.scheduleId))
    .where(lte(plannedChecks.dueAt, iso(now)))
    .orderBy(plannedChecks.dueAt)
    .limit(PER_TICK)
    .for("key share", { of: games, skipLocked: true });
  if (due.length === 0) return;

  // By game, device and depth, because two schedules may cover the same.
  const checks = new Map<string, Check>();
  const moved = due.map(({ plan, game, underWay }) => {
    const schedule = found(
      schedules.filter(({ id }) => id === plan.scheduleId),
      "schedule",
    );
    const phase = phaseOf(keyOf(plan));
    // A catch-up can fall in a window, though no planned turn does.
    const start = outsideMaintenance(schedule, phase, now);
    const check = { game, device: plan.device, ...chooseDepth(game, schedule) };
    if (start === now && !underWay) checks.set(`${keyOf(plan)} ${check.depth}`, check);
    const next = start === now ? nextDue(schedule, phase, now) : start;
    return { ...plan, dueAt: next === null ? null : iso(next) };
  });
  await tx
    .insert(plannedChecks)
    .values(moved)
    .onConflictDoUpdate({ target: PLAN_KEY, set: { dueAt: sql`excluded.due_at` } });
  await queueChecks(scope, tx, [...checks.values()], "schedule");
}
