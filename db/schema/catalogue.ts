import { sql } from "drizzle-orm";
import {
  boolean,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Review } from "@/core/builds/review";
import type { OwnCells } from "@/core/catalogue/own-columns";
import type { BrowserName } from "@/core/checks/browsers";
import type { Condition } from "@/core/checks/conditions";
import type { Variant } from "@/core/checks/variants";
import type { NetworkName } from "@/core/checks/visit";
import { BUDGET_SECONDS, type Depth, type Device } from "@/core/evidence/report";
import type { Gate } from "@/core/gate/gate";
import type { HostSetting } from "@/core/hosts/profile";
import type { InputSchema } from "@/core/input/input-schema";
import type { OwnPortal } from "@/core/portals/own-portal";
import { workspaceKey } from "./accounts";
import {
  allowedProjects,
  identity,
  instant,
  keysTo,
  OF_ALLOWED_GAME,
  projectPolicy,
  tenant,
  tenantPolicy,
} from "./columns";

export const projects = pgTable(
  "projects",
  { ...identity, ...tenant, name: text("name").notNull() },
  (table) => [
    unique("projects_key").on(table.workspaceId, table.id),
    unique("projects_name").on(table.workspaceId, table.name),
    workspaceKey(table),
    tenantPolicy(),
    projectPolicy(sql`id = any(${allowedProjects})`),
  ],
);

export const projectKey = keysTo(projects, "projectId");

const NONE = sql`'{}'::text[]`;

const sharedSettings = {
  /** An HTTP address, `sample:NAME` for a bundled game, or `upload:ID` for a game of uploaded builds. */
  target: text("target").notNull(),
  /** The uploaded build to play. No foreign key: a run may be older than any build that is on record. */
  buildId: uuid("build_id"),
  loadLimitSeconds: integer("load_limit_seconds").notNull().default(30),
  /** Null leaves a limit to the agent. */
  discoveryLimitSeconds: integer("discovery_limit_seconds"),
  explorationLimitSeconds: integer("exploration_limit_seconds"),
  depth: text("depth").$type<Depth>().notNull().default("standard"),
  /** The wall time of deep play. */
  budgetSeconds: integer("budget_seconds").notNull().default(BUDGET_SECONDS.default),
  inputSchema: jsonb("input_schema").$type<InputSchema>(),
  locale: text("locale"),
  network: text("network").$type<NetworkName>(),
  ignoredFindings: text("ignored_findings").array().notNull().default(NONE),
  /** How a build is served. A run has its portal's, where the game names none. */
  host: jsonb("host").$type<HostSetting>(),
  /** A built-in portal's name, or that of `ownPortal`. */
  portal: text("portal"),
  /** A copy, so that planning a check needs no other table. Saving a workspace's portal renews its games' copies. */
  ownPortal: jsonb("own_portal").$type<OwnPortal>(),
  gate: jsonb("gate").$type<Gate>(),
};

/** A condition, or a browser other than Chromium. Null for a plain visit. */
export const underCondition = { condition: text("condition").$type<Variant>() };

/** Null for the game's main check. No foreign key: a template can be deleted, and what it showed stays. */
export const withFurtherTemplate = { furtherTemplateId: uuid("further_template_id") };

/** How a game is checked. Each run keeps a copy, so later edits do not rewrite its history. */
export const checkSettings = {
  ...sharedSettings,
  /** All that are to follow a plain run. */
  conditions: text("conditions").array().$type<Variant[]>().notNull().default(NONE),
  device: text("device").$type<Device>().notNull().default("desktop"),
};

export const games = pgTable(
  "games",
  {
    ...identity,
    ...tenant,
    projectId: uuid("project_id").notNull(),
    name: text("name").notNull(),
    /** Nobody chose the name, so the page's title takes its place once the game has been played. */
    isNameGuessed: boolean("is_name_guessed").notNull().default(false),
    /** No schedule checks it. */
    paused: boolean("paused").notNull().default(false),
    /** Who has played it and found it good. Null again once it changes. */
    verifiedBy: text("verified_by"),
    /** Lower case, sorted, each once. */
    tags: text("tags").array().notNull().default(NONE),
    /** One or more. Each is checked by a run of its own. */
    devices: text("devices").array().$type<Device[]>().notNull().default(["desktop"]),
    /** Chromium is always among them. Each other gets a run after a plain one on desktop that passes. */
    browsers: text("browsers").array().$type<BrowserName[]>().notNull().default(["chromium"]),
    /** Each `returning` run goes on from what the last one saved. */
    carryState: boolean("carry_state").notNull().default(false),
    /** Null leaves it to each upload's repository. */
    mainBranch: text("main_branch"),
    ...sharedSettings,
    /** Those chosen, without those implied. */
    conditions: text("conditions").array().$type<Condition[]>().notNull().default(NONE),
  },
  (table) => [
    unique("games_key").on(table.workspaceId, table.id),
    unique("games_target").on(table.workspaceId, table.target),
    foreignKey({
      name: "games_project",
      columns: [table.workspaceId, table.projectId],
      foreignColumns: [projects.workspaceId, projects.id],
    }),
    index("games_by_project").on(table.workspaceId, table.projectId),
    tenantPolicy(),
    projectPolicy(sql`project_id = any(${allowedProjects})`),
  ],
);

export const ofGame = { ...tenant, gameId: uuid("game_id").notNull() };

export const ofGameOnDevice = { ...ofGame, device: text("device").$type<Device>().notNull() };

export const gameKey = keysTo(games, "gameId");

/** A catalogue's own columns, by their titles. Apart from `games`, since they are the portal's and not its partners'. */
export const gameColumns = pgTable(
  "game_columns",
  { ...ofGame, cells: jsonb("cells").$type<OwnCells>().notNull() },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.gameId] }),
    gameKey("game_columns_game", table),
    tenantPolicy(),
    projectPolicy(),
  ],
);

/** Apart from `games`, so that no query for a game can carry a secret to a client. */
export const gameCredentials = pgTable(
  "game_credentials",
  {
    ...ofGame,
    /** The only origin that they may be sent to. */
    origin: text("origin").notNull(),
    sealed: text("sealed").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.gameId] }),
    gameKey("game_credentials_game", table),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

/** What a game's last `returning` run left in the browser. It may hold a session, so it is sealed. */
export const carriedStates = pgTable(
  "carried_states",
  {
    ...ofGame,
    device: text("device").$type<Device>().notNull(),
    sealed: text("sealed").notNull(),
    savedAt: instant("saved_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.gameId, table.device] }),
    gameKey("carried_states_game", table),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

/** The workspace's own portals, beside those that are built in. */
export const portals = pgTable(
  "portals",
  {
    ...identity,
    ...tenant,
    name: text("name").notNull(),
    /** As it was typed, with its comments. */
    source: text("source").notNull(),
    definition: jsonb("definition").$type<OwnPortal>().notNull(),
  },
  (table) => [unique("portals_name").on(table.workspaceId, table.name), workspaceKey(table), tenantPolicy()],
);

/** An uploaded zip. Its bytes are in the store. */
export const builds = pgTable(
  "builds",
  {
    ...identity,
    ...ofGame,
    /** A file name, a version or a commit. */
    label: text("label").notNull(),
    bytes: integer("bytes").notNull(),
    sha256: text("sha256").notNull(),
    /** The API key that uploaded it. No foreign key: a revoked key's builds stay. */
    keyId: uuid("key_id"),
    /** Someone who may manage secrets has uploaded or allowed it. */
    getsSecrets: boolean("gets_secrets").notNull().default(false),
    /** Its first page's, to tell another game's build by. Null if it was not noted. */
    title: text("title"),
    branch: text("branch"),
    commit: text("commit"),
    /** It is not of the game's main branch, so nothing about the game follows its runs. */
    candidate: boolean("candidate").notNull().default(false),
    /** It was given only as what returning players met before this other build. */
    precedesId: uuid("precedes_id"),
    /** Who accepted its changed pictures. */
    approvedBy: text("approved_by"),
    /** These four are of a build that came by an upload link. No foreign key: a revoked link's builds stay. */
    linkId: uuid("link_id"),
    submittedBy: text("submitted_by"),
    review: text("review").$type<Review>(),
    reviewNote: text("review_note"),
    /** When its zip was deleted to make room. The row stays, for the history. */
    removedAt: instant("removed_at"),
  },
  (table) => [
    index("builds_by_game").on(table.workspaceId, table.gameId, table.createdAt),
    index("builds_submitted").on(table.workspaceId, table.createdAt).where(sql`review is not null`),
    gameKey("builds_game", table),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

export type Game = typeof games.$inferSelect;
export type Project = typeof projects.$inferSelect;
export type Build = typeof builds.$inferSelect;
