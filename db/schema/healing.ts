import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Counts } from "@/core/catalogue/figures";
import type { Device } from "@/core/evidence/report";
import type { Patch, Risk } from "@/core/healing/patch";
import type { PolicyOverrides } from "@/core/patches/policy";
import type { PullRequest } from "@/core/patches/pull-request";
import type { PatchEvent, PatchStatus } from "@/core/patches/status";
import { workspaceKey } from "./accounts";
import { gameKey, ofGameOnDevice, projectKey } from "./catalogue";
import { identity, instant, keysTo, tenant, tenantPolicy } from "./columns";
import { templateKey } from "./templates";

export const healingPolicies = pgTable(
  "healing_policies",
  {
    ...tenant,
    /** Null for the workspace's own. */
    projectId: uuid("project_id"),
    overrides: jsonb("overrides").$type<PolicyOverrides>().notNull(),
  },
  (table) => [
    unique("healing_policies_key").on(table.workspaceId, table.projectId).nullsNotDistinct(),
    workspaceKey(table),
    projectKey("healing_policies_project", table),
    tenantPolicy(),
  ],
);

/** One for all the runs that propose the same change. Whatever decides about one holds its template's lock. */
export const patches = pgTable(
  "patches",
  {
    ...identity,
    ...tenant,
    /** No foreign key: a template can be deleted, and its patches stay in the figures. */
    templateId: uuid("template_id").notNull(),
    /** Its `patchKey`, as it was proposed. */
    key: text("key").notNull(),
    /** As it was proposed, and then as it was applied. Not jsonb, which would reorder a step's arguments. */
    patch: json("patch").$type<Patch>().notNull(),
    risk: text("risk").$type<Risk>().notNull(),
    proved: boolean("proved").notNull(),
    diff: jsonb("diff").$type<string[]>().notNull(),
    // The run that its evidence is from. No foreign keys: a game can be deleted, and its patches stay.
    runId: uuid("run_id").notNull(),
    attempt: integer("attempt").notNull(),
    gameId: uuid("game_id").notNull(),
    device: text("device").$type<Device>().notNull(),
    baseVersion: integer("base_version").notNull(),
    proposals: integer("proposals").notNull().default(1),
    status: text("status").$type<PatchStatus>().notNull(),
    /** Oldest first. The last one gave it its status. */
    history: jsonb("history").$type<PatchEvent[]>().notNull().default([]),
    decidedAt: instant("decided_at").notNull().default(sql`clock_timestamp()`),
    appliedAt: instant("applied_at"),
    appliedVersion: integer("applied_version"),
    automatic: boolean("automatic").notNull().default(false),
    /** The channels that know that it has this status. */
    told: uuid("told").array().notNull().default(sql`'{}'::uuid[]`),
    pull: jsonb("pull").$type<PullRequest>(),
    pullError: text("pull_error"),
    /** GitHub is not asked about it before then. */
    pullDueAt: instant("pull_due_at"),
  },
  (table) => [
    unique("patches_key").on(table.workspaceId, table.id),
    workspaceKey(table),
    index("patches_by_template").on(table.workspaceId, table.templateId, table.status),
    index("patches_by_time").on(table.workspaceId, table.createdAt),
    tenantPolicy(),
  ],
);

const ofPatch = { ...tenant, patchId: uuid("patch_id").notNull() };

const patchKey = keysTo(patches, "patchId");

/** A game that proposed a patch, or has been checked with it. */
export const patchGames = pgTable(
  "patch_games",
  {
    ...ofPatch,
    ...ofGameOnDevice,
    /** Its latest run that proposed the patch. */
    runId: uuid("run_id"),
    /** The patch got it through. Only such a game's later runs show that the patch holds. */
    needed: boolean("needed").notNull().default(false),
    /** In some later run. */
    hasPassed: boolean("has_passed").notNull().default(false),
    // The rest is of its failures since it last passed.
    /** They have been counted against the patch, which they are only once. */
    counted: boolean("counted").notNull().default(false),
    /** It fails without the patch too. */
    cleared: boolean("cleared").notNull().default(false),
    /** How many times it has passed without the patch. */
    rounds: integer("rounds").notNull().default(0),
    /** When it last did, until a run with the patch has followed. */
    passedWithoutAt: instant("passed_without_at"),
  },
  (table) => [
    primaryKey({
      name: "patch_games_key",
      columns: [table.workspaceId, table.patchId, table.gameId, table.device],
    }),
    patchKey("patch_games_patch", table),
    gameKey("patch_games_game", table),
    index("patch_games_by_game").on(table.workspaceId, table.gameId),
    tenantPolicy(),
  ],
);

/** The later runs of an applied patch, by the UTC day. */
export const patchDays = pgTable(
  "patch_days",
  {
    ...ofPatch,
    day: instant("day").notNull(),
    successes: integer("successes").notNull(),
    failures: integer("failures").notNull(),
    /** By `repeatKey`: how many of those runs are counted under another patch, in a figure that sums several. */
    repeats: jsonb("repeats").$type<Counts>().notNull().default({}),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.patchId, table.day] }),
    patchKey("patch_days_patch", table),
    tenantPolicy(),
  ],
);

/** The versions that a patch made, by going in or by coming out. */
export const patchVersions = pgTable(
  "patch_versions",
  {
    ...ofPatch,
    version: integer("version").notNull(),
    action: text("action", { enum: ["applied", "reverted"] }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.patchId, table.version] }),
    patchKey("patch_versions_patch", table),
    tenantPolicy(),
  ],
);

/** The file on GitHub that a template's patches are proposed to. */
export const repositoryLinks = pgTable(
  "repository_links",
  {
    ...tenant,
    templateId: uuid("template_id").notNull(),
    createdAt: identity.createdAt,
    apiUrl: text("api_url").notNull(),
    /** `owner/name`. */
    repository: text("repository").notNull(),
    branch: text("branch").notNull(),
    path: text("path").notNull(),
    sealedToken: text("sealed_token").notNull(),
    body: text("body").notNull(),
    autoMerge: boolean("auto_merge").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.templateId] }),
    templateKey("repository_links_template", table),
    tenantPolicy(),
  ],
);

export type StoredPatch = typeof patches.$inferSelect;
export type PatchGame = typeof patchGames.$inferSelect;
export type RepositoryLink = typeof repositoryLinks.$inferSelect;
