import { and, eq, inArray, isNull } from "drizzle-orm";
import type { IncidentEvent, Notice, PatchNews } from "@/core/alerts/notice";
import type { Transaction } from "@/db/client";
import { type Channel, type Delivery, type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import { patches } from "@/db/schema/healing";
import { noticeOf, partsFor, selectParts } from "../incidents/notice-of";
import { keyOf } from "../monitors/same-check";
import { NEWS } from "../patches/announce-patches";
import { found, Refusal } from "../refusal";

function outOfDate(reason: string): Refusal {
  return new Refusal("CONFLICT", `This message is out of date, and was not sent. ${reason}`);
}

/** An old message as it would be written now. Refuses one that is no longer true. */
export async function presentNotice(
  tx: Transaction,
  { incidentId, notice }: Delivery,
  channel: Channel,
): Promise<Notice> {
  if (notice.patches) {
    const ids = notice.patches.map(({ id }) => id);
    const unchanged = and(
      inArray(patches.id, ids),
      eq(patches.status, NEWS[notice.event as PatchNews].status),
    );
    if ((await tx.$count(patches, unchanged)) === 0) throw outOfDate("Its patch has been dealt with since.");
  }
  if (!incidentId) return notice;
  const incident = found(await tx.select().from(incidents).where(eq(incidents.id, incidentId)), "incident");
  if (notice.event === "incident.closed") {
    if (notice.incident?.closedAt !== incident.closedAt)
      throw outOfDate("Its incident has been opened again since.");
    if (incident.outcome === "recovered" && (await failsAgain(tx, incident, notice)))
      throw outOfDate("A game in it is failing again.");
    return notice;
  }
  if (incident.closedAt) throw outOfDate("Its incident has closed since.");
  const named = new Set(notice.games.map(({ id, device }) => keyOf({ gameId: id, device })));
  const failing = partsFor(channel, incident, await selectParts(tx, incidentId)).filter(
    (part) => !part.leftAt && (notice.event !== "incident.joined" || named.has(keyOf(part))),
  );
  if (failing.length === 0) throw outOfDate("Its games have left the incident since.");
  return noticeOf(notice.event as IncidentEvent, incident, failing);
}

async function failsAgain(tx: Transaction, { kind }: Incident, { games }: Notice): Promise<boolean> {
  const ids = games.filter(({ outcome }) => outcome === "recovered").map(({ id }) => id);
  const alike = tx
    .select({ id: incidents.id })
    .from(incidents)
    .where(and(eq(incidents.kind, kind), isNull(incidents.closedAt)));
  const isIn = and(
    inArray(incidentGames.gameId, ids),
    isNull(incidentGames.leftAt),
    inArray(incidentGames.incidentId, alike),
  );
  return (await tx.$count(incidentGames, isIn)) > 0;
}
