import { and, desc, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { pauseBeforeUpdate } from "@/core/alerts/incident";
import { LISTED_GAMES, type Notice, type Topic } from "@/core/alerts/notice";
import { iso } from "@/core/values/time";
import {
  type Channel,
  channels,
  deliveries,
  type Incident,
  incidentGames,
  type incidents,
} from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { inBatches } from "../batches";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { keyOf } from "../monitors/same-check";
import { isOfChannel, type NamedPart, noticeOf, partsFor, selectParts } from "./notice-of";

// Messages are only written here, in the transaction of what they tell. `deliverDue` sends them.

const ENOUGH_FOR_LONGEST_PAUSE = 10;

/** A condition on `channels`: it wants to hear of this, for a game with these tags. */
export function listensFor(
  kind: Topic | typeof incidents.kind,
  tags: string[] | typeof games.tags,
): SQL | undefined {
  const theirs = Array.isArray(tags) ? sql.param(tags, games.tags) : tags;
  return and(
    eq(channels.enabled, true),
    sql`${kind} = any(${channels.hears})`,
    sql`(cardinality(${channels.tags}) = 0 or ${channels.tags} && ${theirs})`,
  );
}

/** A condition on `channels`: the last that it heard of the incident is that it is open. */
function wasTold({ id }: Incident): SQL {
  return sql`coalesce((
    select ${deliveries.event} <> 'incident.closed' from ${deliveries}
    where ${deliveries.incidentId} = ${id} and ${deliveries.channelId} = ${channels.id}
    order by ${deliveries.position} desc limit 1), false)`;
}

/** A condition on `channels`: it listens for one of the incident's games, of those that `which` lets through. */
function listensIn({ id, kind }: Incident, which?: SQL): SQL {
  return sql`exists (
    select from ${incidentGames} join ${games} on ${games.id} = ${incidentGames.gameId}
    where ${and(eq(incidentGames.incidentId, id), which, listensFor(kind, games.tags))})`;
}

function selectChannels(tx: LockedTransaction, audience: SQL | undefined): Promise<Channel[]> {
  return tx
    .select()
    .from(channels)
    .where(and(eq(channels.enabled, true), audience))
    .orderBy(channels.createdAt);
}

/**
 * Tells each channel of the games in the incident that it has not heard of: first that it has opened, and then
 * that more have joined. A snooze holds this back.
 */
export async function announceGames(tx: LockedTransaction, incident: Incident, now: number): Promise<void> {
  if (incident.snoozedUntil) return;
  const isNews = and(isNull(incidentGames.leftAt), sql`${channels.id} <> all(${incidentGames.told})`);
  let parts: NamedPart[] | undefined;
  for (const channel of await selectChannels(tx, listensIn(incident, isNews))) {
    const heard = await heardSinceOpening(tx, incident, channel);
    const forPeople = channel.kind !== "webhook";
    if (heard && forPeople && now < heard.lastAt + pauseBeforeUpdate(heard.updates)) continue;
    parts ??= await selectParts(tx, incident.id);
    const own = parts.filter((part) => isOfChannel(part, channel));
    const failing = own.filter(({ leftAt }) => !leftAt);
    const known = heard ? failing.filter(({ told }) => told.includes(channel.id)) : [];
    // To people, a game's second device is no news.
    const subjectOf = (part: NamedPart): string => (forPeople ? part.gameId : keyOf(part));
    const old = new Set(known.map(subjectOf));
    const fresh = failing.filter((part) => !old.has(subjectOf(part)));
    // A program is given every game, a list's worth in each message. People are given the number.
    const lists = inBatches(fresh, forPeople ? failing.length : LISTED_GAMES);
    for (const [index, some] of lists.entries()) {
      const notice = noticeOf(heard || index > 0 ? "incident.joined" : "incident.opened", incident, some);
      await write(tx, incident, channel, notice, now);
    }
    await markTold(tx, incident, channel);
  }
}

/** Undefined if the channel does not know that the incident is open. */
async function heardSinceOpening(
  tx: LockedTransaction,
  incident: Incident,
  channel: Channel,
): Promise<{ lastAt: number; updates: number } | undefined> {
  const heard = await tx
    .select({ event: deliveries.event, createdAt: deliveries.createdAt })
    .from(deliveries)
    .where(and(eq(deliveries.incidentId, incident.id), eq(deliveries.channelId, channel.id)))
    .orderBy(desc(deliveries.position))
    .limit(ENOUGH_FOR_LONGEST_PAUSE);
  const [last] = heard;
  if (!last || last.event === "incident.closed") return undefined;
  return {
    lastAt: Date.parse(last.createdAt),
    updates: heard.filter(({ event }) => event === "incident.joined").length,
  };
}

async function markTold(tx: LockedTransaction, { id, kind }: Incident, channel: Channel): Promise<void> {
  const isItsOwn = sql`exists (
    select from ${games}, ${channels}
    where ${games.id} = ${incidentGames.gameId} and ${channels.id} = ${channel.id} and ${listensFor(kind, games.tags)})`;
  await tx
    .update(incidentGames)
    .set({ told: sql`${incidentGames.told} || ${channel.id}::uuid` })
    .where(
      and(
        eq(incidentGames.incidentId, id),
        isNull(incidentGames.leftAt),
        sql`${channel.id}::uuid <> all(${incidentGames.told})`,
        isItsOwn,
      ),
    );
}

export async function announceReminder(
  tx: LockedTransaction,
  incident: Incident,
  now: number,
): Promise<void> {
  const parts = await selectParts(tx, incident.id);
  for (const channel of await selectChannels(tx, wasTold(incident))) {
    const told = partsFor(channel, incident, parts);
    await write(tx, incident, channel, noticeOf("incident.reminder", incident, told), now);
    if (channel.kind !== "webhook" || told.length <= LISTED_GAMES) await markTold(tx, incident, channel);
  }
}

/** Tells those who heard it open, whatever has become of their routes since, and those who listen for it now. */
export async function announceClosing(
  tx: LockedTransaction,
  incident: Incident,
  pictureKey: string | null,
  now: number,
): Promise<void> {
  const audience = await selectChannels(tx, or(wasTold(incident), listensIn(incident)));
  const parts = audience.length > 0 ? await selectParts(tx, incident.id) : [];
  for (const channel of audience) {
    const notice = noticeOf("incident.closed", incident, partsFor(channel, incident, parts), pictureKey);
    await write(tx, incident, channel, notice, now);
  }
}

async function write(
  tx: LockedTransaction,
  incident: Incident,
  channel: Channel,
  notice: Notice,
  now: number,
): Promise<void> {
  await tx.insert(deliveries).values({
    channelId: channel.id,
    incidentId: incident.id,
    event: notice.event,
    notice,
    createdAt: iso(now),
  });
}
