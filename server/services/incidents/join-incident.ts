import { and, desc, eq, isNull, ne } from "drizzle-orm";
import type { Cause } from "@/core/alerts/cause";
import { accountsFor, type IncidentKind } from "@/core/alerts/incident";
import { iso } from "@/core/values/time";
import { type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import { inBatches } from "../batches";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { sameCheck } from "../monitors/same-check";
import { found } from "../refusal";
import { announceGames } from "./announce";
import { closeIfEmpty, leaveIncident } from "./close-incident";
import { mutes } from "./muting";

export type Part = Pick<
  typeof incidentGames.$inferSelect,
  "gameId" | "device" | "condition" | "furtherTemplateId" | "runId" | "reason" | "pictureKey"
>;

export interface Failure {
  kind: IncidentKind;
  cause: Cause;
  part: Part;
  /** When the game last passed, or else when it was added. */
  lastGood: number;
  now: number;
}

/** Puts a confirmed failure in the incident that accounts for it, or in a new one. A false alarm may mute it. */
export async function joinIncident(
  tx: LockedTransaction,
  { kind, cause, part, lastGood, now }: Failure,
): Promise<void> {
  if ((await tx.$count(incidentGames, mutes(part, kind, cause.key, now))) > 0) return;
  const alike = await tx
    .select()
    .from(incidents)
    .where(
      and(
        eq(incidents.causeKey, cause.key),
        eq(incidents.kind, kind),
        eq(incidents.isSplit, false),
        isNull(incidents.closedAt),
      ),
    )
    .orderBy(desc(incidents.openedAt));
  const earlier = alike.find((incident) => accountsFor(incident, lastGood));

  await addParts(tx, earlier ?? (await openIncident(tx, kind, cause, now)), [part], now);
}

export async function openIncident(
  tx: LockedTransaction,
  kind: IncidentKind,
  cause: Cause,
  now: number,
): Promise<Incident> {
  const values = { kind, causeKey: cause.key, cause: cause.label, openedAt: iso(now) };
  return found(await tx.insert(incidents).values(values).returning(), "incident");
}

export async function addParts(
  tx: LockedTransaction,
  incident: Incident,
  parts: Part[],
  now: number,
): Promise<void> {
  for (const batch of inBatches(parts)) {
    await tx
      .insert(incidentGames)
      .values(batch.map((part) => ({ ...part, incidentId: incident.id, joinedAt: iso(now) })))
      .onConflictDoUpdate({
        target: [
          incidentGames.workspaceId,
          incidentGames.incidentId,
          incidentGames.gameId,
          incidentGames.device,
        ],
        set: { leftAt: null, outcome: null, told: [] },
      });
  }
  await announceGames(tx, incident, now);
}

/** A game that has an incident to itself keeps it, in silence. One that shares it moves out, so that the rest can recover. */
export async function changeCause(
  tx: LockedTransaction,
  incident: Incident,
  failure: Failure,
): Promise<void> {
  const { cause, part, now } = failure;
  const own = eq(incidentGames.incidentId, incident.id);
  if ((await tx.$count(incidentGames, and(own, ne(incidentGames.gameId, part.gameId)))) === 0) {
    await tx
      .update(incidents)
      .set({ causeKey: cause.key, cause: cause.label })
      .where(eq(incidents.id, incident.id));
    await tx
      .update(incidentGames)
      .set(part)
      .where(and(own, sameCheck(incidentGames, part)));
    return;
  }
  await leaveIncident(tx, and(own, sameCheck(incidentGames, part)), "moved", now);
  await closeIfEmpty(tx, incident, now);
  await joinIncident(tx, failure);
}
