import { and, eq, not } from "drizzle-orm";
import { chooseDepth } from "@/core/checks/depth";
import { games } from "@/db/schema/catalogue";
import { plannedChecks, schedules } from "@/db/schema/monitoring";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { isUnderWay } from "../monitors/same-check";
import { found } from "../refusal";
import { queueChecks } from "../runs/start-run";
import type { Scope } from "../scope";
import { planChecks } from "./plan-checks";

/** Checks all of a schedule's games now, but for those already under way. Their next turns stay as planned. */
export function runSchedule(scope: Scope, scheduleId: string): Promise<{ queued: number }> {
  return inLockedScope(scope, async (tx) => {
    const schedule = found(await tx.select().from(schedules).where(eq(schedules.id, scheduleId)), "schedule");
    await planChecks(tx, schedule, Date.now());
    const covered = await tx
      .select({ game: games, device: plannedChecks.device })
      .from(plannedChecks)
      .innerJoin(games, eq(games.id, plannedChecks.gameId))
      .where(
        and(
          eq(plannedChecks.scheduleId, scheduleId),
          not(isUnderWay(plannedChecks, schedule.depth ?? games.depth)),
        ),
      )
      .for("key share", { of: games, skipLocked: true });
    const checks = covered.map((check) => ({ ...check, ...chooseDepth(check.game, schedule) }));
    await queueChecks(scope, tx, checks, "bulk");
    await recordAudit(scope, tx, "schedule.run", schedule, { runs: checks.length });
    return { queued: checks.length };
  });
}
