import { eq, sql } from "drizzle-orm";
import { deliveries, incidentGames, incidentNotes, incidents } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { type DeliveryView, selectDeliveries } from "../deliveries/list-deliveries";
import { evidenceUrl } from "../evidence/locations";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { type IncidentSummary, selectIncidents } from "./list-incidents";

const SHOWN = 200;

interface IncidentGame
  extends Omit<typeof incidentGames.$inferSelect, "workspaceId" | "incidentId" | "pictureKey" | "told"> {
  name: string;
  pictureUrl: string | null;
}

export interface IncidentView extends IncidentSummary {
  /** The first 200, with those that still fail first. */
  games: IncidentGame[];
  deliveries: DeliveryView[];
  notes: { id: string; createdAt: string; author: string; text: string }[];
}

export function getIncident(scope: Scope, incidentId: string): Promise<IncidentView> {
  return inScope(scope, async (tx) => {
    const incident = found(await selectIncidents(tx, eq(incidents.id, incidentId), 1), "incident");
    const rows = await tx
      .select({ part: incidentGames, name: games.name })
      .from(incidentGames)
      .innerJoin(games, eq(games.id, incidentGames.gameId))
      .where(eq(incidentGames.incidentId, incidentId))
      .orderBy(sql`left_at is not null`, incidentGames.joinedAt, games.name)
      .limit(SHOWN);
    return {
      ...incident,
      games: rows.map(
        ({ name, part: { workspaceId: _, incidentId: __, told: ___, pictureKey, mutedUntil, ...part } }) => ({
          ...part,
          mutedUntil: mutedUntil && Date.parse(mutedUntil) > Date.now() ? mutedUntil : null,
          name,
          pictureUrl: pictureKey && evidenceUrl(pictureKey),
        }),
      ),
      notes: await tx
        .select({
          id: incidentNotes.id,
          createdAt: incidentNotes.createdAt,
          author: incidentNotes.author,
          text: incidentNotes.text,
        })
        .from(incidentNotes)
        .where(eq(incidentNotes.incidentId, incidentId))
        .orderBy(incidentNotes.createdAt),
      deliveries: await selectDeliveries(tx, eq(deliveries.incidentId, incidentId), SHOWN),
    };
  });
}
