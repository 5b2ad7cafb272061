import { and, eq, isNotNull, isNull, lte, not, or, sql } from "drizzle-orm";
import { iso } from "@/core/values/time";
import { channels, incidentGames, incidents } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { isWanted } from "../conditions/is-wanted";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { isPlanned } from "../schedules/is-watched";
import { announceGames, announceReminder, listensFor } from "./announce";
import { closeIfEmpty, leaveIncident } from "./close-incident";
import { followStaleness } from "./follow-staleness";

/** What happens to incidents with no run's doing: games go stale or are no longer watched, snoozes end, and channels catch up. */
export async function tendIncidents(
  tx: LockedTransaction,
  now: number,
  resumedAt: string | null,
): Promise<void> {
  await leaveIncident(tx, not(isPlanned(incidentGames)), "dropped", now);
  const isChosen = sql`exists (select from ${games} where ${games.id} = ${incidentGames.gameId} and ${isWanted(incidentGames)})`;
  const isOptional = or(isNotNull(incidentGames.condition), isNotNull(incidentGames.furtherTemplateId));
  await leaveIncident(tx, and(isOptional, not(isChosen)), "dropped", now);
  await followStaleness(tx, now, resumedAt);

  const stillIn = and(eq(incidentGames.incidentId, incidents.id), isNull(incidentGames.leftAt));
  const emptied = await tx
    .select()
    .from(incidents)
    .where(and(isNull(incidents.closedAt), sql`not exists (select from ${incidentGames} where ${stillIn})`));
  for (const incident of emptied) await closeIfEmpty(tx, incident, now);

  const woken = await tx
    .update(incidents)
    .set({ snoozedUntil: null })
    .where(and(isNull(incidents.closedAt), lte(incidents.snoozedUntil, iso(now))))
    .returning();
  for (const incident of woken) await announceReminder(tx, incident, now);

  const isUntold = sql`exists (
    select from ${incidentGames} join ${games} on ${games.id} = ${incidentGames.gameId}
    join ${channels} on ${channels.id} <> all(${incidentGames.told}) and ${listensFor(incidents.kind, games.tags)}
    where ${stillIn})`;
  const untold = await tx
    .select()
    .from(incidents)
    .where(and(isNull(incidents.closedAt), isUntold))
    .orderBy(incidents.openedAt);
  for (const incident of untold) await announceGames(tx, incident, now);
}
