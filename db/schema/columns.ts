import { type SQL, sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  customType,
  type ForeignKeyBuilder,
  foreignKey,
  pgPolicy,
  uuid,
} from "drizzle-orm/pg-core";

/** A time as an ISO 8601 string, so that rows are the same before and after JSON. */
export const instant = customType<{ data: string; driverData: string }>({
  dataType: () => "timestamp with time zone",
  fromDriver: (value) => new Date(value).toISOString(),
});

export const identity = {
  id: uuid("id").primaryKey().defaultRandom(),
  createdAt: instant("created_at").notNull().default(sql`clock_timestamp()`),
};

// A setting that an earlier transaction used reads as '', not as null.
export const currentWorkspace = sql`nullif(current_setting('playproof.workspace_id', true), '')::uuid`;
export const currentUser = sql`nullif(current_setting('playproof.user_id', true), '')::uuid`;

/** Rows take their workspace from the transaction, so no insert can name the wrong one by mistake. */
export const tenant = {
  workspaceId: uuid("workspace_id").notNull().default(currentWorkspace),
};

export function tenantPolicy(): ReturnType<typeof pgPolicy> {
  const own = sql`workspace_id = ${currentWorkspace}`;
  return pgPolicy("own_workspace", { using: own, withCheck: own });
}

type OfWorkspace<Column extends string> = Record<"workspaceId" | Column, AnyPgColumn>;

/** Makes the foreign keys of rows that belong to one of `parent`'s, in its workspace, and are deleted with it. */
export function keysTo<Column extends string>(
  parent: OfWorkspace<"id">,
  column: Column,
): (name: string, table: OfWorkspace<Column>) => ForeignKeyBuilder {
  return (name, table) =>
    foreignKey({
      name,
      columns: [table.workspaceId, table[column]],
      foreignColumns: [parent.workspaceId, parent.id],
    }).onDelete("cascade");
}

export const PROJECTS_SETTING = "playproof.project_ids";
export const allowedProjects = sql.raw(`nullif(current_setting('${PROJECTS_SETTING}', true), '')::uuid[]`);

/** Hides all other rows from a transaction that is limited to some projects. One that is not never works out `isTheirs`. */
export function projectPolicy(isTheirs: SQL = sql`false`): ReturnType<typeof pgPolicy> {
  const allowed = sql`(select ${allowedProjects} is null) or ${isTheirs}`;
  return pgPolicy("own_projects", { as: "restrictive", using: allowed, withCheck: allowed });
}

// The tables in these subqueries have the policy too, so they hold only what is allowed.
export const OF_ALLOWED_GAME = sql`game_id in (select id from games)`;
export const OF_ALLOWED_RUN = sql`exists (select from runs where runs.id = run_id)`;

/** Null for all of the workspace. No foreign key: a deleted project's id allows nothing. */
export const limitedToProjects = { projectIds: uuid("project_ids").array() };
