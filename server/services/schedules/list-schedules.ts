import { countDistinct, eq, type SQL, sql } from "drizzle-orm";
import { inMaintenance } from "@/core/schedule/maintenance";
import { iso } from "@/core/values/time";
import { plannedChecks, type Schedule, schedules } from "@/db/schema/monitoring";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

export interface ScheduleView extends Omit<Schedule, "workspaceId"> {
  gameCount: number;
  staleCount: number;
  /** When its next check is due. */
  nextAt: string | null;
  inMaintenance: boolean;
}

/** Oldest first. */
export function listSchedules(scope: Scope, now = Date.now()): Promise<ScheduleView[]> {
  return selectSchedules(scope, undefined, now);
}

export async function getSchedule(scope: Scope, scheduleId: string): Promise<ScheduleView> {
  return found(await selectSchedules(scope, eq(schedules.id, scheduleId), Date.now()), "schedule");
}

async function selectSchedules(scope: Scope, where: SQL | undefined, now: number): Promise<ScheduleView[]> {
  const rows = await inScope(scope, (tx) =>
    tx
      .select({
        schedule: schedules,
        gameCount: countDistinct(plannedChecks.gameId),
        staleCount: sql<number>`count(distinct game_id) filter (where stale_at <= ${iso(now)})::int`,
        nextAt: sql`min(due_at)`.mapWith(plannedChecks.dueAt),
      })
      .from(schedules)
      .leftJoin(plannedChecks, eq(plannedChecks.scheduleId, schedules.id))
      .where(where)
      .groupBy(schedules.id)
      .orderBy(schedules.createdAt),
  );
  return rows.map(({ schedule: { workspaceId: _, ...schedule }, ...figures }) => ({
    ...schedule,
    ...figures,
    inMaintenance: inMaintenance(schedule, now),
  }));
}
