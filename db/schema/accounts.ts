import { sql } from "drizzle-orm";
import { foreignKey, index, pgPolicy, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { ROLES } from "@/core/roles";
import { currentUser, currentWorkspace, identity, tenant, tenantPolicy } from "./columns";

/** Belongs to no workspace. The role that runs workspace queries has no rights on it. */
export const users = pgTable("users", {
  ...identity,
  email: text("email").notNull().unique(),
  passwordHash: text("password_hash").notNull(),
});

export const workspaces = pgTable(
  "workspaces",
  {
    ...identity,
    slug: text("slug").notNull().unique(),
    name: text("name").notNull(),
  },
  () => [
    pgPolicy("own_workspace", {
      using: sql`id = ${currentWorkspace}`,
      withCheck: sql`id = ${currentWorkspace}`,
    }),
    pgPolicy("joined_by_user", {
      for: "select",
      using: sql`id in (select workspace_id from memberships where user_id = ${currentUser})`,
    }),
  ],
);

export const memberships = pgTable(
  "memberships",
  {
    ...tenant,
    userId: uuid("user_id")
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    role: text("role", { enum: ROLES }).notNull(),
    createdAt: identity.createdAt,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.userId] }),
    foreignKey({
      columns: [table.workspaceId],
      foreignColumns: [workspaces.id],
    }).onDelete("cascade"),
    index("memberships_by_user").on(table.userId),
    tenantPolicy(),
    pgPolicy("held_by_user", {
      for: "select",
      using: sql`user_id = ${currentUser}`,
    }),
  ],
);
