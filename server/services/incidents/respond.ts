import { and, eq, isNull } from "drizzle-orm";
import { FALSE_ALARM_MS } from "@/core/alerts/incident";
import { iso, MINUTE } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { lockMonitor } from "../monitors/lock-monitor";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { announceGames } from "./announce";
import { closeIfEmpty, leaveIncident } from "./close-incident";

/** Says who is looking into it. The first to do so stays named. */
export function acknowledgeIncident(scope: Scope, incidentId: string, now = Date.now()): Promise<void> {
  return respond(scope, incidentId, "acknowledged", async (tx, { acknowledgedAt }) => {
    if (acknowledgedAt) return;
    const acknowledgement = { acknowledgedAt: iso(now), acknowledgedBy: scope.actor?.name };
    await tx.update(incidents).set(acknowledgement).where(eq(incidents.id, incidentId));
  });
}

/** Keeps it quiet for a while, and reminds its channels then if it is still open. Zero minutes ends a snooze. */
export function snoozeIncident(
  scope: Scope,
  incidentId: string,
  minutes: number,
  now = Date.now(),
): Promise<void> {
  const snoozedUntil = minutes > 0 ? iso(now + minutes * MINUTE) : null;
  return respond(scope, incidentId, snoozedUntil ? "snoozed" : "unsnoozed", async (tx, incident) => {
    await tx.update(incidents).set({ snoozedUntil }).where(eq(incidents.id, incidentId));
    if (incident.snoozedUntil) await announceGames(tx, { ...incident, snoozedUntil }, now);
  });
}

/** Closes it, and keeps its cause from opening another for the games still in it, until each next passes. */
export function markFalseAlarm(scope: Scope, incidentId: string, now = Date.now()): Promise<void> {
  return respond(scope, incidentId, "marked-false-alarm", async (tx, incident) => {
    const own = eq(incidentGames.incidentId, incidentId);
    await tx
      .update(incidentGames)
      .set({ mutedUntil: iso(now + FALSE_ALARM_MS) })
      .where(and(own, isNull(incidentGames.leftAt)));
    await leaveIncident(tx, own, "false-alarm", now);
    await closeIfEmpty(tx, incident, now);
  });
}

function respond(
  scope: Scope,
  incidentId: string,
  action: string,
  work: (tx: Transaction, incident: Incident) => Promise<void>,
): Promise<void> {
  return inScope(scope, async (tx) => {
    await lockMonitor(tx);
    const incident = found(await tx.select().from(incidents).where(eq(incidents.id, incidentId)), "incident");
    if (incident.closedAt) throw new Refusal("CONFLICT", "This incident has already closed.");
    await work(tx, incident);
    await recordAudit(scope, tx, `incident.${action}`, incident.cause, { incidentId });
  });
}
