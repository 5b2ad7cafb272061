import { and, eq, inArray, isNull } from "drizzle-orm";
import { FALSE_ALARM_MS } from "@/core/alerts/incident";
import { iso, MINUTE } from "@/core/values/time";
import type { AuditVerb } from "@/core/workspace/audit-actions";
import { type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { inLockedScope } from "../monitors/lock-monitor";
import { Refusal } from "../refusal";
import type { Scope } from "../scope";
import { announceGames } from "./announce";
import { closeIfEmpty, leaveIncident } from "./close-incident";

/** One incident's id, or several. */
export type Chosen = string | string[];

/** Says who is looking into it. The first to do so stays named. */
export function acknowledgeIncident(scope: Scope, chosen: Chosen, now = Date.now()): Promise<void> {
  return respond(scope, chosen, "acknowledged", async (tx, { id, acknowledgedAt }) => {
    if (acknowledgedAt) return;
    const acknowledgement = { acknowledgedAt: iso(now), acknowledgedBy: scope.actor?.name };
    await tx.update(incidents).set(acknowledgement).where(eq(incidents.id, id));
  });
}

/** Keeps it quiet for a while, and reminds its channels then if it is still open. Zero minutes ends a snooze. */
export function snoozeIncident(
  scope: Scope,
  chosen: Chosen,
  minutes: number,
  now = Date.now(),
): Promise<void> {
  const snoozedUntil = minutes > 0 ? iso(now + minutes * MINUTE) : null;
  return respond(scope, chosen, snoozedUntil ? "snoozed" : "unsnoozed", async (tx, incident) => {
    await tx.update(incidents).set({ snoozedUntil }).where(eq(incidents.id, incident.id));
    if (incident.snoozedUntil) await announceGames(tx, { ...incident, snoozedUntil }, now);
  });
}

/** Closes it, and keeps its cause from opening another for the games still in it, until each next passes. */
export function markFalseAlarm(scope: Scope, chosen: Chosen, now = Date.now()): Promise<void> {
  return respond(scope, chosen, "marked-false-alarm", async (tx, incident) => {
    const own = eq(incidentGames.incidentId, incident.id);
    await tx
      .update(incidentGames)
      .set({ mutedUntil: iso(now + FALSE_ALARM_MS) })
      .where(and(own, isNull(incidentGames.leftAt)));
    await leaveIncident(tx, own, "false-alarm", now);
    await closeIfEmpty(tx, incident, now);
  });
}

/** All or none. Of several, those that have closed meanwhile are passed over. */
export function respond(
  scope: Scope,
  chosen: Chosen,
  action: AuditVerb<"incident">,
  work: (tx: LockedTransaction, incident: Incident) => Promise<unknown>,
): Promise<void> {
  return inLockedScope(scope, async (tx) => {
    const ids = new Set([chosen].flat());
    const all = await tx
      .select()
      .from(incidents)
      .where(inArray(incidents.id, [...ids]));
    if (all.length < ids.size) throw new Refusal("NOT_FOUND", "There is no such incident.");
    const open = all.filter(({ closedAt }) => !closedAt);
    if (open.length === 0) throw new Refusal("CONFLICT", "This incident has already closed.");
    for (const incident of open) {
      await work(tx, incident);
      await recordAudit(scope, tx, `incident.${action}`, { id: incident.id, name: incident.cause });
    }
  });
}
