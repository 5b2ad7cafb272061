import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  real,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { Revision } from "@/core/builds/revision";
import type { Trigger } from "@/core/catalogue/game-status";
import type { ReplayResult, Report, Verdict } from "@/core/evidence/report";
import { checkSettings, gameKey, underCondition, withFurtherTemplate } from "./catalogue";
import {
  identity,
  instant,
  keysTo,
  OF_ALLOWED_GAME,
  OF_ALLOWED_RUN,
  projectPolicy,
  tenant,
  tenantPolicy,
} from "./columns";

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
    ...underCondition,
    ...withFurtherTemplate,
    furtherTemplateName: text("further_template_name"),
    /** The plain run that a condition's run followed. */
    plainRunId: uuid("plain_run_id"),
    revision: jsonb("revision").$type<Revision>(),
    /** It is of a build that was not main's when it was queued. */
    candidate: boolean("candidate").notNull().default(false),
    ...jobState,
    lastSeq: integer("last_seq").notNull().default(0),
    baselineRunId: uuid("baseline_run_id"),
    /** For a short proof: the full check that it found still to hold. */
    fullRunId: uuid("full_run_id"),
    /** It reaches out to something that waits in the Changes inbox, so it is no baseline. */
    unapproved: boolean("unapproved").notNull().default(false),
    pinned: boolean("pinned").notNull().default(false),
    trigger: text("trigger").$type<Trigger>().notNull().default("manual"),
    /** The failed run that this one was made to confirm. */
    confirmsRunId: uuid("confirms_run_id"),
    /** It failed, and its confirming run did not. */
    flaky: boolean("flaky").notNull().default(false),
    /** No foreign key: a template can be deleted, and its runs stay. */
    templateId: uuid("template_id"),
    templateVersion: integer("template_version"),
    /** A trial's text, in place of a version. */
    templateDraft: text("template_draft"),
    /** A template that came with the request, and its variables. Either may hold a secret. */
    sealedTemplate: text("sealed_template"),
    /** Its template was chosen for this origin, so it may be given the project's secrets. */
    projectSecrets: boolean("project_secrets").notNull().default(false),
    /** For a trial that Playproof made, to learn whether this patch is why the game fails. */
    withoutPatchId: uuid("without_patch_id"),
    /** What each of its report's patches was stored as. */
    patchIds: uuid("patch_ids").array().notNull().default(sql`'{}'::uuid[]`),
    // Copied out of the report, so that lists need not read it.
    healed: boolean("healed").notNull().default(false),
    /** It played the game's loop, so it has faults and places for the next run to go on from. */
    toured: boolean("toured").notNull().default(false),
    verdict: text("verdict").$type<Verdict>(),
    summary: text("summary"),
    durationMs: integer("duration_ms"),
    thumbnail: text("thumbnail"),
    firstFrameMs: real("first_frame_ms"),
    frameMs: real("frame_ms"),
    frameCostMs: real("frame_cost_ms"),
    findingCodes: text("finding_codes").array().notNull().default(sql`'{}'::text[]`),
    noteCodes: text("note_codes").array().notNull().default(sql`'{}'::text[]`),
    report: jsonb("report").$type<Report>(),
    /** When retention took its report, records and files. */
    prunedAt: instant("pruned_at"),
    /** The disk was nearly full, so its pictures were not stored. */
    withoutPictures: boolean("without_pictures").notNull().default(false),
  },
  (table) => [
    unique("runs_key").on(table.workspaceId, table.id),
    gameKey("runs_game", table),
    foreignKey({
      name: "runs_baseline",
      columns: [table.workspaceId, table.baselineRunId],
      foreignColumns: [table.workspaceId, table.id],
    }),
    foreignKey({
      name: "runs_confirmed",
      columns: [table.workspaceId, table.confirmsRunId],
      foreignColumns: [table.workspaceId, table.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "runs_plain",
      columns: [table.workspaceId, table.plainRunId],
      foreignColumns: [table.workspaceId, table.id],
    }).onDelete("cascade"),
    index("runs_by_plain").on(table.workspaceId, table.plainRunId).where(sql`plain_run_id is not null`),
    index("runs_by_confirmed")
      .on(table.workspaceId, table.confirmsRunId)
      .where(sql`confirms_run_id is not null`),
    index("runs_by_verdict").on(table.workspaceId, table.verdict, table.createdAt),
    index("runs_by_device").on(table.workspaceId, table.device, table.createdAt),
    // Row security keeps `@>` out of any index condition, so this has all that a search for a rare finding reads.
    index("runs_with_findings")
      .on(
        table.workspaceId,
        table.createdAt,
        table.id,
        table.findingCodes,
        table.gameId,
        table.device,
        table.verdict,
      )
      .where(sql`finding_codes <> '{}' and confirms_run_id is null`),
    index("runs_with_notes")
      .on(
        table.workspaceId,
        table.createdAt,
        table.id,
        table.noteCodes,
        table.gameId,
        table.device,
        table.verdict,
      )
      .where(sql`note_codes <> '{}' and confirms_run_id is null`),
    index("runs_with_template").on(table.workspaceId, table.createdAt).where(sql`template_id is not null`),
    index("runs_flaky").on(table.workspaceId, table.createdAt).where(sql`flaky`),
    index("runs_active").on(table.workspaceId, table.gameId).where(sql`status in ('queued', 'running')`),
    index("runs_by_time").on(table.workspaceId, table.createdAt),
    index("runs_unpruned").on(table.workspaceId, table.createdAt, table.id).where(sql`pruned_at is null`),
    index("runs_by_game").on(table.workspaceId, table.gameId, table.createdAt),
    index("runs_by_build")
      .on(table.workspaceId, table.buildId, table.createdAt)
      .where(sql`build_id is not null`),
    index("runs_by_baseline").on(table.workspaceId, table.baselineRunId),
    uniqueIndex("runs_one_pin")
      .on(table.workspaceId, table.gameId, table.device)
      .where(sql`pinned and further_template_id is null`),
    uniqueIndex("runs_one_further_pin")
      .on(table.workspaceId, table.gameId, table.device, table.furtherTemplateId)
      .where(sql`pinned and further_template_id is not null`),
    check("runs_pin_is_playable", sql`not pinned or verdict is not distinct from 'playable'`),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

/** Spelt out, not passed as parameters, so that the planner can tell that `runs_active` holds them all. */
export const isActiveRun = sql`${runs.status} in ('queued', 'running')`;

/** A trial of a template, or a run of a candidate, says nothing of the game as it is, and stands in for no check. */
export const speaksForGame = sql`(${runs.trigger} <> 'trial' and not ${runs.candidate})`;

/** Under no condition, and with the game's main template if it has one. Figures and history are of these. */
export const isMainRun = sql`(${runs.condition} is null and ${runs.furtherTemplateId} is null)`;

/** `isMainRun`, for a run that has been read. */
export function isMain(run: Pick<Run, "condition" | "furtherTemplateId">): boolean {
  return !run.condition && !run.furtherTemplateId;
}

/** Only such a run has the evidence that another can be compared with. */
export const isFullRun = sql`${runs.fullRunId} is null`;

export const runKey = keysTo(runs, "runId");

export const replays = pgTable(
  "replays",
  {
    ...identity,
    ...tenant,
    runId: uuid("run_id").notNull(),
    /** An earlier build, on which the run's fault is looked for. Null for a replay that someone asked for. */
    buildId: uuid("build_id"),
    ...jobState,
    result: jsonb("result").$type<ReplayResult>(),
  },
  (table) => [
    runKey("replays_run", table),
    index("replays_by_run").on(table.workspaceId, table.runId, table.createdAt),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_RUN),
  ],
);

export type Run = typeof runs.$inferSelect;
export type Replay = typeof replays.$inferSelect;
