import { eq } from "drizzle-orm";
import { schedules } from "@/db/schema/monitoring";
import { recordAudit } from "../audit/record-audit";
import { lockMonitor } from "../monitors/lock-monitor";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Its runs stay, and those that it has queued are still made. */
export function deleteSchedule(scope: Scope, scheduleId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    await lockMonitor(tx);
    const { name } = found(
      await tx.delete(schedules).where(eq(schedules.id, scheduleId)).returning(),
      "schedule",
    );
    await recordAudit(scope, tx, "schedule.deleted", name);
  });
}
