import { eq } from "drizzle-orm";
import { type IncidentEvent, incidentNotice, type Notice } from "@/core/alerts/notice";
import type { Transaction } from "@/db/client";
import { type Incident, incidentGames } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";

export type NamedPart = typeof incidentGames.$inferSelect & { name: string; tags: string[] };

/** In the order that they joined. */
export async function selectParts(tx: Transaction, incidentId: string): Promise<NamedPart[]> {
  const rows = await tx
    .select({ part: incidentGames, name: games.name, tags: games.tags })
    .from(incidentGames)
    .innerJoin(games, eq(games.id, incidentGames.gameId))
    .where(eq(incidentGames.incidentId, incidentId))
    .orderBy(incidentGames.joinedAt, games.name, incidentGames.device);
  return rows.map(({ part, ...game }) => ({ ...part, ...game }));
}

export function isOfChannel(part: NamedPart, { tags }: { tags: string[] }): boolean {
  return tags.length === 0 || part.tags.some((tag) => tags.includes(tag));
}

/** A channel is told of its own games, while it has any that the message is about. */
export function partsFor(
  channel: { tags: string[] },
  { outcome }: Incident,
  parts: NamedPart[],
): NamedPart[] {
  const own = parts.filter((part) => isOfChannel(part, channel));
  return own.some((part) => part.outcome === outcome) ? own : parts;
}

/** With no `pictureKey`, it shows the first game that still fails. */
export function noticeOf(
  event: IncidentEvent,
  { id, kind, cause, causeKey, openedAt, closedAt, outcome }: Incident,
  parts: NamedPart[],
  pictureKey = parts.find((part) => !part.outcome && part.pictureKey)?.pictureKey ?? null,
): Notice {
  const named = parts.map(({ gameId, name, device, condition, runId, reason, outcome }) => ({
    id: gameId,
    name,
    device,
    ...(condition && { condition }),
    runId,
    reason,
    outcome,
  }));
  return incidentNotice(event, { id, kind, cause, causeKey, openedAt, closedAt, outcome }, named, pictureKey);
}
