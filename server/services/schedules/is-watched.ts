import { eq, inArray, type SQL, sql } from "drizzle-orm";
import { inMaintenance } from "@/core/schedule/maintenance";
import type { Transaction } from "@/db/client";
import { plannedChecks, schedules } from "@/db/schema/monitoring";
import type { CheckKey } from "../monitors/same-check";

/** A condition on `planned_checks`: its schedule is neither paused nor in maintenance. */
export async function isInForce(tx: Transaction, now: number): Promise<SQL> {
  const running = await tx
    .select({ id: schedules.id, timeZone: schedules.timeZone, windows: schedules.windows })
    .from(schedules)
    .where(eq(schedules.paused, false));
  const ids = running.filter((schedule) => !inMaintenance(schedule, now)).map(({ id }) => id);
  return inArray(plannedChecks.scheduleId, ids);
}

/** A condition on `planned_checks`: it leads to this check. `touch` follows a plain run on either device. */
export function plans({ gameId, device, condition = null }: CheckKey): SQL {
  return sql`(${plannedChecks.gameId} = ${gameId} and (${plannedChecks.device} = ${device} or ${condition}::text is not distinct from 'touch'))`;
}

export function isPlanned(check: CheckKey, where: SQL = sql`true`): SQL<boolean> {
  return sql`exists (select from ${plannedChecks} where ${plans(check)} and ${where})`;
}
