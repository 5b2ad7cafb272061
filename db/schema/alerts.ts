import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { IncidentKind, Outcome } from "@/core/alerts/incident";
import type { ChannelKind, Notice, Topic } from "@/core/alerts/notice";
import { workspaceKey } from "./accounts";
import { gameKey, ofGameOnDevice, underCondition, withFurtherTemplate } from "./catalogue";
import { identity, instant, keysTo, OF_ALLOWED_GAME, projectPolicy, tenant, tenantPolicy } from "./columns";

export const incidents = pgTable(
  "incidents",
  {
    id: uuid("id").primaryKey().defaultRandom(),
    ...tenant,
    kind: text("kind").$type<IncidentKind>().notNull(),
    causeKey: text("cause_key").notNull(),
    cause: text("cause").notNull(),
    openedAt: instant("opened_at").notNull(),
    closedAt: instant("closed_at"),
    outcome: text("outcome").$type<Outcome>(),
    acknowledgedAt: instant("acknowledged_at"),
    acknowledgedBy: text("acknowledged_by"),
    snoozedUntil: instant("snoozed_until"),
    /** A member's mail address. */
    owner: text("owner"),
    waitingOnPartner: boolean("waiting_on_partner").notNull().default(false),
    /** A person took its games out of another, so no further game joins it. */
    isSplit: boolean("is_split").notNull().default(false),
  },
  (table) => [
    unique("incidents_key").on(table.workspaceId, table.id),
    workspaceKey(table),
    index("incidents_by_time").on(table.workspaceId, table.openedAt),
    index("incidents_by_cause").on(table.workspaceId, table.causeKey, table.openedAt),
    index("incidents_open").on(table.workspaceId).where(sql`closed_at is null`),
    tenantPolicy(),
    projectPolicy(sql`id in (select incident_id from incident_games)`),
  ],
);

const incidentKey = keysTo(incidents, "incidentId");

/** The team's own, and hidden from partners. */
export const incidentNotes = pgTable(
  "incident_notes",
  {
    ...identity,
    ...tenant,
    incidentId: uuid("incident_id").notNull(),
    author: text("author").notNull(),
    text: text("text").notNull(),
  },
  (table) => [
    incidentKey("incident_notes_incident", table),
    index("incident_notes_by_incident").on(table.workspaceId, table.incidentId, table.createdAt),
    tenantPolicy(),
    projectPolicy(),
  ],
);

/** A game's part in an incident. The reason and picture are copies, which outlive the run. */
export const incidentGames = pgTable(
  "incident_games",
  {
    ...ofGameOnDevice,
    /** These two are the same for all of an incident's games, since they are part of the cause. */
    ...underCondition,
    ...withFurtherTemplate,
    incidentId: uuid("incident_id").notNull(),
    runId: uuid("run_id"),
    reason: text("reason").notNull(),
    pictureKey: text("picture_key"),
    joinedAt: instant("joined_at").notNull(),
    leftAt: instant("left_at"),
    outcome: text("outcome").$type<Outcome>(),
    /** After a false alarm: until then, the incident's cause opens nothing for this check. A pass clears it. */
    mutedUntil: instant("muted_until"),
    /** The channels that know that it is in the incident. */
    told: uuid("told").array().notNull().default(sql`'{}'::uuid[]`),
  },
  (table) => [
    primaryKey({
      name: "incident_games_key",
      columns: [table.workspaceId, table.incidentId, table.gameId, table.device],
    }),
    incidentKey("incident_games_incident", table),
    gameKey("incident_games_game", table),
    index("incident_games_by_game").on(table.workspaceId, table.gameId),
    index("incident_games_open").on(table.workspaceId, table.gameId).where(sql`left_at is null`),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

export const channels = pgTable(
  "channels",
  {
    ...identity,
    ...tenant,
    name: text("name").notNull(),
    kind: text("kind").$type<ChannelKind>().notNull(),
    /** What may be shown of where it leads: the recipients, or the address's host. */
    destination: text("destination").notNull(),
    /** The address, and a webhook's signing secret. */
    sealed: text("sealed").notNull(),
    hears: text("hears").array().$type<Topic[]>().notNull(),
    /** When in the day its digest is sent. */
    digestHour: integer("digest_hour").notNull().default(7),
    timeZone: text("time_zone").notNull().default("UTC"),
    digestedAt: instant("digested_at"),
    /** It hears of games with any of these, or of all games if there are none. */
    tags: text("tags").array().notNull(),
    enabled: boolean("enabled").notNull().default(true),
    /** A process is sending to it, or it is to be left alone after a failure. */
    busyUntil: instant("busy_until"),
  },
  (table) => [
    unique("channels_key").on(table.workspaceId, table.id),
    unique("channels_name").on(table.workspaceId, table.name),
    workspaceKey(table),
    tenantPolicy(),
    projectPolicy(),
  ],
);

/** The outbox, and afterwards the delivery log. */
export const deliveries = pgTable(
  "deliveries",
  {
    ...identity,
    ...tenant,
    /** The order to send them in. */
    position: bigint("position", { mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    channelId: uuid("channel_id").notNull(),
    incidentId: uuid("incident_id"),
    event: text("event").$type<Notice["event"]>().notNull(),
    notice: jsonb("notice").$type<Notice>().notNull(),
    /** `digested`: sent as a line of a message that stood for several. */
    status: text("status", { enum: ["pending", "sent", "digested", "failed"] })
      .notNull()
      .default("pending"),
    attempts: integer("attempts").notNull().default(0),
    attemptedAt: instant("attempted_at"),
    error: text("error"),
  },
  (table) => [
    keysTo(channels, "channelId")("deliveries_channel", table),
    incidentKey("deliveries_incident", table),
    index("deliveries_by_incident").on(table.workspaceId, table.incidentId, table.channelId, table.position),
    index("deliveries_by_position").on(table.workspaceId, table.position),
    index("deliveries_by_channel").on(table.workspaceId, table.channelId, table.attemptedAt),
    index("deliveries_pending")
      .on(table.workspaceId, table.channelId, table.position)
      .where(sql`status = 'pending'`),
    tenantPolicy(),
    projectPolicy(),
  ],
);

export type Incident = typeof incidents.$inferSelect;
export type Channel = typeof channels.$inferSelect;
export type Delivery = typeof deliveries.$inferSelect;
