import { and, desc, eq, gte, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import type { IncidentKind, IncidentState } from "@/core/alerts/incident";
import { headline } from "@/core/alerts/notice";
import type { BrowserName } from "@/core/checks/browsers";
import type { Variant } from "@/core/checks/variants";
import type { Device } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { type Incident, incidentGames, incidents } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { inBrowser } from "../conditions/in-browser";
import { evidenceUrl } from "../evidence/locations";
import { type GameFilter, ofGamesMatching } from "../games/game-filter";
import { inScope, type Scope } from "../scope";
import { isMuting } from "./muting";

const PAGE_SIZE = 25;

export interface IncidentFilter extends GameFilter {
  state?: IncidentState;
  kind?: IncidentKind;
  device?: Device;
  browser?: BrowserName;
  owner?: string;
  /** Opened at or after. */
  from?: string;
  /** The id of the last incident on the page before. */
  cursor?: string | null;
  limit?: number;
}

export interface IncidentSummary extends Omit<Incident, "workspaceId" | "causeKey" | "isSplit"> {
  title: string;
  /** Null when it is for every player. */
  condition: Variant | null;
  gameCount: number;
  /** Of the first few. */
  gameNames: string[];
  /** How many of them are still in it. */
  failingCount: number;
  /** How many of them a false alarm still mutes, and until when at the latest. */
  mutedCount: number;
  mutedUntil: string | null;
  pictureUrl: string | null;
}

export interface IncidentPage {
  incidents: IncidentSummary[];
  nextCursor: string | null;
}

const IN_STATE: Record<IncidentState, SQL> = {
  open: isNull(incidents.closedAt),
  closed: isNotNull(incidents.closedAt),
  recovered: eq(incidents.outcome, "recovered"),
  muting: eq(incidents.outcome, "false-alarm"),
};

/** A condition on `incidents`: one of its games passes the filter. */
export function involving(
  filter: GameFilter & Pick<IncidentFilter, "device" | "browser">,
  which?: SQL,
): SQL | undefined {
  const matching = and(
    which,
    ofGamesMatching(incidentGames.gameId, filter),
    filter.device && eq(incidentGames.device, filter.device),
    inBrowser(incidentGames.condition, filter.browser),
  );
  return (
    matching &&
    sql`${incidents.id} in (select ${incidentGames.incidentId} from ${incidentGames} where ${matching})`
  );
}

/** Newest first. */
export async function listIncidents(
  scope: Scope,
  { limit = PAGE_SIZE, ...filter }: IncidentFilter,
): Promise<IncidentPage> {
  const { state, kind, from, cursor } = filter;
  const older = sql`(${incidents.openedAt}, ${incidents.id}) < (select opened_at, id from incidents last where last.id = ${cursor})`;
  const where = and(
    state && IN_STATE[state],
    kind && eq(incidents.kind, kind),
    from ? gte(incidents.openedAt, from) : undefined,
    filter.owner ? eq(incidents.owner, filter.owner) : undefined,
    cursor ? older : undefined,
    involving(filter, state === "muting" ? isMuting(Date.now()) : undefined),
  );
  const rows = await inScope(scope, (tx) => selectIncidents(tx, where, limit + 1));
  return {
    incidents: rows.slice(0, limit),
    nextCursor: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null,
  };
}

export async function selectIncidents(
  tx: Transaction,
  where: SQL | undefined,
  limit: number,
): Promise<IncidentSummary[]> {
  const muting = isMuting(Date.now());
  const parts = tx
    .select({
      gameCount: sql<number>`count(distinct game_id)::int`.as("game_count"),
      failingCount: sql<number>`count(distinct game_id) filter (where left_at is null)::int`.as(
        "failing_count",
      ),
      mutedCount: sql<number>`count(distinct game_id) filter (where ${muting})::int`.as("muted_count"),
      mutedUntil: sql<string | null>`max(muted_until) filter (where ${muting})`
        .mapWith((time): string | null => incidentGames.mutedUntil.mapFromDriverValue(time) as string)
        .as("latest_muted_until"),
      gameNames: sql<string[]>`coalesce((array_agg(distinct ${games.name}))[1:5], '{}')`.as("game_names"),
      condition: sql<Variant | null>`min(${incidentGames.condition})`.as("part_condition"),
      pictureKey: sql<string | null>`min(picture_key)`.as("picture_key"),
    })
    .from(incidentGames)
    .innerJoin(games, eq(games.id, incidentGames.gameId))
    .where(eq(incidentGames.incidentId, incidents.id))
    .as("parts");
  const rows = await tx
    .select()
    .from(incidents)
    .crossJoinLateral(parts)
    .where(where)
    .orderBy(desc(incidents.openedAt), desc(incidents.id))
    .limit(limit);
  return rows.map(
    ({
      incidents: { workspaceId: _, causeKey: __, isSplit: ___, ...incident },
      parts: { pictureKey, condition, ...counts },
    }) => ({
      ...incident,
      ...counts,
      condition,
      title: headline(
        incident.kind,
        counts.gameCount,
        counts.gameNames[0] ?? null,
        incident.closedAt ? "past" : "now",
        condition,
      ),
      pictureUrl: pictureKey && evidenceUrl(pictureKey),
    }),
  );
}
