import { eq, inArray, type SQL, sql } from "drizzle-orm";
import { inMaintenance } from "@/core/schedule/maintenance";
import type { Transaction } from "@/db/client";
import { plannedChecks, schedules } from "@/db/schema/monitoring";
import { type CheckKey, sameCheck } from "../monitors/same-check";

/** A condition on `planned_checks`: its schedule is neither paused nor in maintenance. */
export async function isInForce(tx: Transaction, now: number): Promise<SQL> {
  const running = await tx
    .select({ id: schedules.id, timeZone: schedules.timeZone, windows: schedules.windows })
    .from(schedules)
    .where(eq(schedules.paused, false));
  const ids = running.filter((schedule) => !inMaintenance(schedule, now)).map(({ id }) => id);
  return inArray(plannedChecks.scheduleId, ids);
}

export function isPlanned(check: CheckKey, where: SQL = sql`true`): SQL<boolean> {
  return sql`exists (select from ${plannedChecks} where ${sameCheck(plannedChecks, check)} and ${where})`;
}
