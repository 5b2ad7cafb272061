import { eq } from "drizzle-orm";
import { schedules } from "@/db/schema/monitoring";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { found } from "../refusal";
import type { Scope } from "../scope";

/** Its runs stay, and those that it has queued are still made. */
export function deleteSchedule(scope: Scope, scheduleId: string): Promise<void> {
  return inLockedScope(scope, async (tx) => {
    const { name } = found(
      await tx.delete(schedules).where(eq(schedules.id, scheduleId)).returning(),
      "schedule",
    );
    await recordAudit(scope, tx, "schedule.deleted", { id: scheduleId, name });
  });
}
