import { bigint, index, integer, jsonb, pgTable, primaryKey, real, text, uuid } from "drizzle-orm/pg-core";
import type { Phase, ProgressEvent } from "@/core/evidence/progress";
import type { ControlKind } from "@/core/evidence/report";
import { tenant, tenantPolicy } from "./columns";
import { runKey } from "./runs";

const ofRun = { ...tenant, runId: uuid("run_id").notNull() };

const reasonedMoment = {
  id: bigint("id", { mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  elapsedMs: integer("elapsed_ms").notNull(),
  phase: text("phase").$type<Phase>().notNull(),
  reasoning: text("reasoning").notNull(),
};

export const runEvents = pgTable(
  "run_events",
  {
    ...ofRun,
    seq: integer("seq").notNull(),
    event: jsonb("event").$type<ProgressEvent>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.runId, table.seq] }),
    runKey("run_events_run", table),
    tenantPolicy(),
  ],
);

export const runActions = pgTable(
  "run_actions",
  {
    ...ofRun,
    ...reasonedMoment,
    action: text("action").notNull(),
    outcome: text("outcome").notNull(),
  },
  (table) => [
    index("run_actions_by_run").on(table.workspaceId, table.runId, table.id),
    runKey("run_actions_run", table),
    tenantPolicy(),
  ],
);

export const runDecisions = pgTable(
  "run_decisions",
  {
    ...ofRun,
    ...reasonedMoment,
    decision: text("decision").notNull(),
    confidence: real("confidence"),
  },
  (table) => [
    index("run_decisions_by_run").on(table.workspaceId, table.runId, table.id),
    runKey("run_decisions_run", table),
    tenantPolicy(),
  ],
);

export const runControls = pgTable(
  "run_controls",
  {
    ...ofRun,
    kind: text("kind").$type<ControlKind>().notNull(),
    input: text("input").notNull(),
    confidence: real("confidence").notNull(),
    evidence: jsonb("evidence").$type<string[]>().notNull(),
  },
  (table) => [
    primaryKey({
      columns: [table.workspaceId, table.runId, table.kind, table.input],
    }),
    runKey("run_controls_run", table),
    tenantPolicy(),
  ],
);
