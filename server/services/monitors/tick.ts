import { iso, MINUTE } from "@/core/values/time";
import { monitors, schedules } from "@/db/schema/monitoring";
import { writeDigests } from "../digests/write-digests";
import { tendIncidents } from "../incidents/tend-incidents";
import { found } from "../refusal";
import { planChecks } from "../schedules/plan-checks";
import { queueDueChecks } from "../schedules/queue-due-checks";
import type { Scope } from "../scope";
import { inLockedScope } from "./lock-monitor";

/** A longer silence means that Playproof was down. */
const ABSENCE_MS = 5 * MINUTE;
/** With many processes, a workspace that one has just visited needs no visit from the next. */
const JUST_VISITED_MS = 4000;

/** All that time alone brings about in a workspace. It is one transaction, so a process may die at any point of it. */
export function tick(scope: Scope, now: number): Promise<void> {
  return inLockedScope(scope, async (tx) => {
    const monitor = found(await tx.select().from(monitors), "workspace");
    const silence = monitor.tickedAt ? now - Date.parse(monitor.tickedAt) : JUST_VISITED_MS;
    if (Math.abs(silence) < JUST_VISITED_MS) return;
    const resumedAt = silence > ABSENCE_MS ? iso(now) : monitor.resumedAt;
    await tx.update(monitors).set({ tickedAt: iso(now), resumedAt });

    const all = await tx.select().from(schedules);
    for (const schedule of all) await planChecks(tx, schedule, now);
    await queueDueChecks(scope, tx, all, now);
    await tendIncidents(tx, now, resumedAt);
    await writeDigests(tx, now);
  });
}
