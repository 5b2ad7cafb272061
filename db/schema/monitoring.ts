import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  jsonb,
  pgPolicy,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Track, TrackedKind } from "@/core/alerts/track";
import type { Counts, Span } from "@/core/catalogue/figures";
import type { Depth, Device, Verdict } from "@/core/evidence/report";
import type { Coverage } from "@/core/schedule/coverage";
import type { Maintenance } from "@/core/schedule/maintenance";
import type { ProbeMemory } from "@/core/schedule/probe";
import type { Cadence } from "@/core/schedule/timetable";
import { workspaceKey } from "./accounts";
import { gameKey, ofGameOnDevice, underCondition, withFurtherTemplate } from "./catalogue";
import { identity, instant, keysTo, tenant, tenantPolicy } from "./columns";
import { runKey } from "./runs";

/** How background work finds the workspaces to enter. It holds nothing of theirs but the id. */
export const monitors = pgTable(
  "monitors",
  {
    ...tenant,
    /** The workspace has had a schedule, a channel, a repository or an owed step. */
    watching: boolean("watching").notNull().default(false),
    tickedAt: instant("ticked_at"),
    /** When the scheduler came back from its last absence. */
    resumedAt: instant("resumed_at"),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId] }),
    workspaceKey(table),
    tenantPolicy(),
    pgPolicy("listed_by_playproof", { for: "select", using: sql`current_user <> 'playproof_app'` }),
  ],
);

export const schedules = pgTable(
  "schedules",
  {
    ...identity,
    ...tenant,
    name: text("name").notNull(),
    covers: jsonb("covers").$type<Coverage>().notNull(),
    cadence: jsonb("cadence").$type<Cadence>().notNull(),
    timeZone: text("time_zone").notNull(),
    windows: jsonb("windows").$type<Maintenance["windows"]>().notNull(),
    /** Null for no probe. */
    probeMinutes: integer("probe_minutes"),
    /** Null leaves either to each game. */
    depth: text("depth").$type<Depth>(),
    budgetSeconds: integer("budget_seconds"),
    paused: boolean("paused").notNull().default(false),
    graceMinutes: integer("grace_minutes").notNull(),
  },
  (table) => [
    unique("schedules_key").on(table.workspaceId, table.id),
    unique("schedules_name").on(table.workspaceId, table.name),
    workspaceKey(table),
    tenantPolicy(),
  ],
);

/** A schedule's plan for one game on one device. Its times are null while the schedule is paused. */
export const plannedChecks = pgTable(
  "planned_checks",
  {
    ...ofGameOnDevice,
    scheduleId: uuid("schedule_id").notNull(),
    dueAt: instant("due_at"),
    /** The game is stale from then on. Only a verdict moves it, so it passes even when nothing is running. */
    staleAt: instant("stale_at"),
    probeAt: instant("probe_at"),
  },
  (table) => [
    primaryKey({
      name: "planned_checks_key",
      columns: [table.workspaceId, table.gameId, table.device, table.scheduleId],
    }),
    gameKey("planned_checks_game", table),
    keysTo(schedules, "scheduleId")("planned_checks_schedule", table),
    index("planned_checks_by_due").on(table.workspaceId, table.dueAt),
    index("planned_checks_by_stale").on(table.workspaceId, table.staleAt),
    index("planned_checks_by_probe").on(table.workspaceId, table.probeAt),
    tenantPolicy(),
  ],
);

/** The latest verdict on a game on one device and under one condition or further template, kept as runs end so that no list need search them. */
export const gameStates = pgTable(
  "game_states",
  {
    ...ofGameOnDevice,
    ...underCondition,
    ...withFurtherTemplate,
    runId: uuid("run_id").notNull(),
    /** A condition's failed run, which is to be confirmed once a plain run has passed. */
    doubtedRunId: uuid("doubted_run_id"),
    runStartedAt: instant("run_started_at").notNull(),
    target: text("target").notNull(),
    verdict: text("verdict").$type<Verdict>().notNull(),
    /** The run got through with a patch that had yet to be confirmed. */
    awaitsReview: boolean("awaits_review").notNull().default(false),
    tracks: jsonb("tracks").$type<Partial<Record<TrackedKind, Track>>>().notNull().default({}),
  },
  (table) => [
    unique("game_states_key")
      .on(table.workspaceId, table.gameId, table.device, table.condition, table.furtherTemplateId)
      .nullsNotDistinct(),
    gameKey("game_states_game", table),
    tenantPolicy(),
  ],
);

/** What had to follow a run's verdict, failed, and is to be tried again. */
export const owedSteps = pgTable(
  "owed_steps",
  {
    ...tenant,
    runId: uuid("run_id").notNull(),
    step: text("step", { enum: ["patches", "status"] }).notNull(),
    /** As JSON text: jsonb reorders names, and a patch's key depends on their order. */
    report: text("report").notNull(),
    failures: integer("failures").notNull(),
    retryAt: instant("retry_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.runId, table.step] }),
    runKey("owed_steps_run", table),
    tenantPolicy(),
  ],
);

export const probes = pgTable(
  "probes",
  { ...ofGameOnDevice, memory: jsonb("memory").$type<ProbeMemory>().notNull() },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.gameId, table.device] }),
    gameKey("probes_game", table),
    tenantPolicy(),
  ],
);

/** Runs rolled up by hour and by day. They need neither the runs nor their evidence to stay. */
export const runFigures = pgTable(
  "run_figures",
  {
    ...ofGameOnDevice,
    /** Null for the sum over all games, deleted ones too, so that Prometheus's counters never fall. */
    gameId: uuid("game_id"),
    span: text("span").$type<Span>().notNull(),
    at: instant("at").notNull(),
    counts: jsonb("counts").$type<Counts>().notNull(),
    /** Failures that the confirming run did not repeat. */
    flakes: integer("flakes").notNull().default(0),
  },
  (table) => [
    unique("run_figures_key")
      .on(table.workspaceId, table.gameId, table.span, table.at, table.device)
      .nullsNotDistinct(),
    workspaceKey(table),
    gameKey("run_figures_game", table),
    // It has all that the list of flaky games reads, since those rows lie scattered.
    index("run_figures_flaky")
      .on(table.workspaceId, table.span, table.at, table.gameId, table.device, table.flakes)
      .where(sql`flakes > 0`),
    tenantPolicy(),
  ],
);

/** The sums of `run_figures` over all present games, and those that now have a project, a tag or both, for the periods that are shown. */
export const groupFigures = pgTable(
  "group_figures",
  {
    ...tenant,
    /** No foreign key: a project is empty when it is deleted, and its rows age out. */
    projectId: uuid("project_id"),
    tag: text("tag"),
    span: text("span").$type<Span>().notNull(),
    at: instant("at").notNull(),
    device: text("device").$type<Device>().notNull(),
    counts: jsonb("counts").$type<Counts>().notNull(),
  },
  (table) => [
    unique("group_figures_key")
      .on(table.workspaceId, table.projectId, table.tag, table.span, table.at, table.device)
      .nullsNotDistinct(),
    workspaceKey(table),
    index("group_figures_by_time").on(table.workspaceId, table.span, table.at),
    tenantPolicy(),
  ],
);

export type OwedStep = typeof owedSteps.$inferSelect;
export type Schedule = typeof schedules.$inferSelect;
