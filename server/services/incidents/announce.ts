import { and, arrayContains, eq, isNull, not, type SQL, sql } from "drizzle-orm";
import type { IncidentKind } from "@/core/alerts/incident";
import { type IncidentEvent, incidentNotice } from "@/core/alerts/notice";
import type { Transaction } from "@/db/client";
import { channels, deliveries, type Incident, incidentGames } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";

// Messages are only written here, in the transaction of what they tell. `deliverDue` sends them.

/** A condition on `channels`: it wants to hear of this kind of incident, for a game with these tags. */
export function listensFor(kind: IncidentKind, tags: string[] | typeof games.tags): SQL | undefined {
  const theirs = Array.isArray(tags) ? sql.param(tags, games.tags) : tags;
  return and(
    eq(channels.enabled, true),
    arrayContains(channels.hears, [kind]),
    sql`(cardinality(${channels.tags}) = 0 or ${channels.tags} && ${theirs})`,
  );
}

function wasTold({ id }: Incident): SQL {
  return sql`exists (
    select from ${deliveries}
    where ${deliveries.incidentId} = ${id} and ${deliveries.channelId} = ${channels.id} and ${deliveries.event} = 'incident.opened')`;
}

/** Tells each channel that listens for one of the incident's games, unless it has been told. A snooze holds this back. */
export async function announceOpening(tx: Transaction, incident: Incident): Promise<void> {
  if (incident.snoozedUntil) return;
  const stillIn = and(eq(incidentGames.incidentId, incident.id), isNull(incidentGames.leftAt));
  const listens = sql`exists (
    select from ${incidentGames} join ${games} on ${games.id} = ${incidentGames.gameId}
    where ${stillIn} and ${listensFor(incident.kind, games.tags)})`;
  await write(tx, "incident.opened", incident, and(not(wasTold(incident)), listens));
}

export function announceReminder(tx: Transaction, incident: Incident): Promise<void> {
  return write(tx, "incident.reminder", incident, wasTold(incident));
}

/** Tells exactly those who heard it open, whatever has become of their routes since. */
export function announceClosing(
  tx: Transaction,
  incident: Incident,
  pictureKey: string | null,
): Promise<void> {
  return write(tx, "incident.closed", incident, wasTold(incident), pictureKey);
}

async function write(
  tx: Transaction,
  event: IncidentEvent,
  { id, kind, cause, causeKey, openedAt, closedAt, outcome }: Incident,
  audience: SQL | undefined,
  pictureKey?: string | null,
): Promise<void> {
  const listeners = await tx
    .select({ id: channels.id, tags: channels.tags })
    .from(channels)
    .where(and(eq(channels.enabled, true), audience));
  if (listeners.length === 0) return;
  const parts = await tx
    .select({ part: incidentGames, name: games.name, tags: games.tags })
    .from(incidentGames)
    .innerJoin(games, eq(games.id, incidentGames.gameId))
    .where(eq(incidentGames.incidentId, id))
    .orderBy(incidentGames.joinedAt, games.name, incidentGames.device);
  const rows = listeners.map((channel) => {
    // A channel is told of its own games, while it has any that the message is about.
    const own = parts.filter(({ tags }) => tags.some((tag) => channel.tags.includes(tag)));
    const told = own.some(({ part }) => part.outcome === outcome) ? own : parts;
    const named = told.map(({ name, part: { gameId, device, condition, runId, reason, outcome } }) => ({
      id: gameId,
      name,
      device,
      ...(condition && { condition }),
      runId,
      reason,
      outcome,
    }));
    const picture = closedAt
      ? pictureKey
      : told.find(({ part }) => !part.outcome && part.pictureKey)?.part.pictureKey;
    const notice = incidentNotice(
      event,
      { id, kind, cause, causeKey, openedAt, closedAt, outcome },
      named,
      picture ?? null,
    );
    return { channelId: channel.id, incidentId: id, event, notice };
  });
  await tx.insert(deliveries).values(rows).onConflictDoNothing();
}
