import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Device } from "@/core/evidence/report";
import type { ModelFailure, ModelPurpose } from "@/core/model/model";
import type { ModelBudget } from "@/core/model/model-settings";
import type { ModelOwner, ModelSource, OwnModel } from "@/core/model/workspace-model";
import { workspaceKey } from "./accounts";
import { identity, instant, tenant, tenantPolicy } from "./columns";

/** A workspace with no row uses the operator's model, if there is one. */
export const modelSettings = pgTable(
  "model_settings",
  {
    ...tenant,
    source: text("source").$type<ModelSource>().notNull(),
    own: jsonb("own").$type<OwnModel>(),
    sealedKey: text("sealed_key"),
    reviews: boolean("reviews").notNull(),
    runBudget: jsonb("run_budget").$type<ModelBudget>().notNull(),
    monthBudget: jsonb("month_budget").$type<ModelBudget>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId] }), workspaceKey(table), tenantPolicy()],
);

export const modelCalls = pgTable(
  "model_calls",
  {
    ...identity,
    ...tenant,
    // Null for a test. No foreign keys: what was spent stays spent when a game is deleted.
    runId: uuid("run_id"),
    gameId: uuid("game_id"),
    device: text("device").$type<Device>(),
    /** Whose key paid for it. */
    owner: text("owner").$type<ModelOwner>().notNull(),
    model: text("model").notNull(),
    purpose: text("purpose").$type<ModelPurpose>().notNull(),
    inputTokens: integer("input_tokens").notNull(),
    outputTokens: integer("output_tokens").notNull(),
    cost: doublePrecision("cost"),
    durationMs: integer("duration_ms").notNull(),
    failure: text("failure").$type<ModelFailure["code"]>(),
  },
  (table) => [
    workspaceKey(table),
    index("model_calls_by_time").on(table.workspaceId, table.createdAt),
    tenantPolicy(),
  ],
);

/** `model_calls` summed by the hour, so that a budget, a scrape or a dashboard need not read each call. */
export const modelHours = pgTable(
  "model_hours",
  {
    ...tenant,
    at: instant("at").notNull(),
    device: text("device").$type<Device>(),
    owner: text("owner").$type<ModelOwner>().notNull(),
    failure: text("failure").$type<ModelFailure["code"]>(),
    calls: integer("calls").notNull(),
    inputTokens: bigint("input_tokens", { mode: "number" }).notNull(),
    outputTokens: bigint("output_tokens", { mode: "number" }).notNull(),
    cost: doublePrecision("cost"),
  },
  (table) => [
    unique("model_hours_key")
      .on(table.workspaceId, table.at, table.device, table.owner, table.failure)
      .nullsNotDistinct(),
    workspaceKey(table),
    tenantPolicy(),
  ],
);

export type StoredModelSettings = typeof modelSettings.$inferSelect;
