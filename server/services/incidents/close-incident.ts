import { and, eq, isNull, type SQL } from "drizzle-orm";
import { type Outcome, outcomeOf } from "@/core/alerts/incident";
import { iso } from "@/core/values/time";
import { type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { announceClosing } from "./announce";

export async function leaveIncident(
  tx: LockedTransaction,
  which: SQL | undefined,
  outcome: Outcome,
  now: number,
): Promise<void> {
  await tx
    .update(incidentGames)
    .set({ leftAt: iso(now), outcome })
    .where(and(which, isNull(incidentGames.leftAt)));
}

/** Closes an incident that no game is in any more. `pictureKey` shows the last of them at play again. */
export async function closeIfEmpty(
  tx: LockedTransaction,
  incident: Incident,
  now: number,
  pictureKey: string | null = null,
): Promise<void> {
  const parts = await tx
    .selectDistinct({ outcome: incidentGames.outcome })
    .from(incidentGames)
    .where(eq(incidentGames.incidentId, incident.id));
  const outcomes = parts.map(({ outcome }) => outcome);
  if (outcomes.includes(null)) return;
  const ending = { closedAt: iso(now), outcome: outcomeOf(outcomes), snoozedUntil: null };
  await tx.update(incidents).set(ending).where(eq(incidents.id, incident.id));
  await announceClosing(tx, { ...incident, ...ending }, pictureKey, now);
}
