import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { gameKey, ofGame, projectKey, projects } from "./catalogue";
import { identity, keysTo, tenant, tenantPolicy } from "./columns";

export const templates = pgTable(
  "templates",
  {
    ...identity,
    ...tenant,
    projectId: uuid("project_id").notNull(),
    name: text("name").notNull(),
    /** The latest, which new runs use. */
    version: integer("version").notNull().default(1),
  },
  (table) => [
    unique("templates_key").on(table.workspaceId, table.id),
    unique("templates_name").on(table.workspaceId, table.projectId, table.name),
    foreignKey({
      name: "templates_project",
      columns: [table.workspaceId, table.projectId],
      foreignColumns: [projects.workspaceId, projects.id],
    }),
    tenantPolicy(),
  ],
);

export const templateKey = keysTo(templates, "templateId");

/** The app's role may add and read these, and not change or delete one. They go only with their template. */
export const templateVersions = pgTable(
  "template_versions",
  {
    ...tenant,
    templateId: uuid("template_id").notNull(),
    version: integer("version").notNull(),
    createdAt: identity.createdAt,
    /** The YAML, with its comments and layout. */
    source: text("source").notNull(),
    author: text("author").notNull(),
    note: text("note").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.templateId, table.version] }),
    templateKey("template_versions_template", table),
    tenantPolicy(),
  ],
);

/** Apart from `games`, so that the right to edit a game is not the right to send it a project's secrets. */
export const gameTemplates = pgTable(
  "game_templates",
  {
    ...ofGame,
    templateId: uuid("template_id").notNull(),
    /** The game's, when the template was chosen. The project's secrets go to no other. Null for a build. */
    origin: text("origin"),
    /** It has runs of its own, beside those of the game's main template. */
    further: boolean("further").notNull().default(false),
  },
  (table) => [
    primaryKey({ name: "game_templates_key", columns: [table.workspaceId, table.gameId, table.templateId] }),
    uniqueIndex("game_templates_one_main").on(table.workspaceId, table.gameId).where(sql`not further`),
    gameKey("game_templates_game", table),
    foreignKey({
      name: "game_templates_template",
      columns: [table.workspaceId, table.templateId],
      foreignColumns: [templates.workspaceId, templates.id],
    }),
    index("game_templates_by_template").on(table.workspaceId, table.templateId),
    tenantPolicy(),
  ],
);

/** Each is a project's or a game's. */
export const variables = pgTable(
  "variables",
  {
    ...identity,
    ...tenant,
    projectId: uuid("project_id"),
    gameId: uuid("game_id"),
    name: text("name").notNull(),
    secret: boolean("secret").notNull(),
    /** Sealed, if it is secret. */
    value: text("value").notNull(),
    /** For a game's secret: the only origin that it may be used on. */
    origin: text("origin"),
  },
  (table) => [
    unique("variables_of_project").on(table.workspaceId, table.projectId, table.name),
    unique("variables_of_game").on(table.workspaceId, table.gameId, table.name),
    check("variables_one_owner", sql`(project_id is null) <> (game_id is null)`),
    gameKey("variables_game", table),
    projectKey("variables_project", table),
    tenantPolicy(),
  ],
);

export type StoredTemplate = typeof templates.$inferSelect;
export type TemplateVersion = typeof templateVersions.$inferSelect;
export type Variable = typeof variables.$inferSelect;
