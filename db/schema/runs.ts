import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { ReplayResult, Report, Verdict } from "@/core/report";
import { checkSettings, games } from "./catalogue";
import { identity, instant, tenant, tenantPolicy } from "./columns";

/** `failed` is Playproof's own failure. A broken game is a `completed` run. */
const JOB_STATUSES = ["queued", "running", "completed", "cancelled", "failed"] as const;
export const ACTIVE_STATUSES = ["queued", "running"] as const;

export function isActive(status: string | null): boolean {
  return ACTIVE_STATUSES.some((active) => active === status);
}

const jobState = {
  status: text("status", { enum: JOB_STATUSES }).notNull().default("queued"),
  /** Rises each time a worker takes the job. Only the latest attempt may write. */
  attempt: integer("attempt").notNull().default(0),
  startedAt: instant("started_at"),
  finishedAt: instant("finished_at"),
};

export const runs = pgTable(
  "runs",
  {
    ...identity,
    ...tenant,
    gameId: uuid("game_id").notNull(),
    ...checkSettings,
    ...jobState,
    lastSeq: integer("last_seq").notNull().default(0),
    baselineRunId: uuid("baseline_run_id"),
    pinned: boolean("pinned").notNull().default(false),
    // Copied out of the report, so that lists need not read it.
    verdict: text("verdict").$type<Verdict>(),
    summary: text("summary"),
    durationMs: integer("duration_ms"),
    thumbnail: text("thumbnail"),
    report: jsonb("report").$type<Report>(),
  },
  (table) => [
    unique("runs_key").on(table.workspaceId, table.id),
    foreignKey({
      name: "runs_game",
      columns: [table.workspaceId, table.gameId],
      foreignColumns: [games.workspaceId, games.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "runs_baseline",
      columns: [table.workspaceId, table.baselineRunId],
      foreignColumns: [table.workspaceId, table.id],
    }),
    index("runs_by_time").on(table.workspaceId, table.createdAt),
    index("runs_by_game").on(table.workspaceId, table.gameId, table.createdAt),
    index("runs_by_baseline").on(table.workspaceId, table.baselineRunId),
    uniqueIndex("runs_one_pin").on(table.workspaceId, table.gameId, table.device).where(sql`pinned`),
    check("runs_pin_is_playable", sql`not pinned or verdict is not distinct from 'playable'`),
    tenantPolicy(),
  ],
);

export const replays = pgTable(
  "replays",
  {
    ...identity,
    ...tenant,
    runId: uuid("run_id").notNull(),
    ...jobState,
    result: jsonb("result").$type<ReplayResult>(),
  },
  (table) => [
    foreignKey({
      name: "replays_run",
      columns: [table.workspaceId, table.runId],
      foreignColumns: [runs.workspaceId, runs.id],
    }).onDelete("cascade"),
    index("replays_by_run").on(table.workspaceId, table.runId, table.createdAt),
    tenantPolicy(),
  ],
);

export type Run = typeof runs.$inferSelect;
export type Replay = typeof replays.$inferSelect;
