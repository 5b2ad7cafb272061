import { foreignKey, index, integer, jsonb, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import type { InputSchema } from "@/core/input-schema";
import type { Device } from "@/core/report";
import { workspaces } from "./accounts";
import { identity, tenant, tenantPolicy } from "./columns";

export const projects = pgTable(
  "projects",
  { ...identity, ...tenant, name: text("name").notNull() },
  (table) => [
    unique("projects_key").on(table.workspaceId, table.id),
    unique("projects_name").on(table.workspaceId, table.name),
    foreignKey({
      columns: [table.workspaceId],
      foreignColumns: [workspaces.id],
    }).onDelete("cascade"),
    tenantPolicy(),
  ],
);

/** How a game is checked. Each run keeps a copy, so later edits do not rewrite its history. */
export const checkSettings = {
  /** An HTTP address, or `sample:NAME` for a bundled game. */
  target: text("target").notNull(),
  device: text("device").$type<Device>().notNull().default("desktop"),
  loadLimitSeconds: integer("load_limit_seconds").notNull().default(30),
  inputSchema: jsonb("input_schema").$type<InputSchema>(),
};

export const games = pgTable(
  "games",
  {
    ...identity,
    ...tenant,
    projectId: uuid("project_id").notNull(),
    name: text("name").notNull(),
    ...checkSettings,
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
  ],
);

export type Game = typeof games.$inferSelect;
export type Project = typeof projects.$inferSelect;
