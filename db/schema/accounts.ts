import { sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  boolean,
  type ForeignKeyBuilder,
  foreignKey,
  index,
  integer,
  pgPolicy,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { ROLES } from "@/core/workspace/roles";
import {
  currentUser,
  currentWorkspace,
  identity,
  instant,
  limitedToProjects,
  tenant,
  tenantPolicy,
} from "./columns";

/** This and the next two belong to no workspace. The role that runs workspace queries has no rights on them. */
export const users = pgTable("users", {
  ...identity,
  email: text("email").notNull().unique(),
  /** Whether a mailed link or a sign-in provider has shown that the address is theirs. */
  emailVerified: boolean("email_verified").notNull().default(false),
  /** Null for someone who has only ever signed in through a provider. */
  passwordHash: text("password_hash"),
  /** Reset links made before this are spent. */
  passwordSetAt: instant("password_set_at").notNull().default(sql`now()`),
});

const ofUser = {
  userId: uuid("user_id")
    .notNull()
    .references(() => users.id, { onDelete: "cascade" }),
};

/** A session's cookie names its row, and is worth nothing once the row is gone. */
export const sessions = pgTable("sessions", { ...identity, ...ofUser }, (table) => [
  index("sessions_by_user").on(table.userId),
]);

/** A user's account at a sign-in provider. */
export const identities = pgTable(
  "identities",
  { issuer: text("issuer").notNull(), subject: text("subject").notNull(), ...ofUser },
  (table) => [
    primaryKey({ columns: [table.issuer, table.subject] }),
    index("identities_by_user").on(table.userId),
  ],
);

export const workspaces = pgTable(
  "workspaces",
  {
    ...identity,
    slug: text("slug").notNull().unique(),
    name: text("name").notNull(),
    /** How long runs keep their evidence. Null leaves it to the operator. */
    retentionDays: integer("retention_days"),
    /** After this long, only the last passing run of each day keeps its evidence. Null thins nothing. */
    thinAfterDays: integer("thin_after_days"),
    /** Thinning has been through the runs before this. */
    thinnedUntil: instant("thinned_until"),
  },
  () => [
    pgPolicy("own_workspace", {
      using: sql`id = ${currentWorkspace}`,
      withCheck: sql`id = ${currentWorkspace}`,
    }),
    // Retention and backups must find every workspace, also as an owner that row security binds.
    pgPolicy("listed_by_playproof", { for: "select", using: sql`current_user <> 'playproof_app'` }),
    pgPolicy("joined_by_user", {
      for: "select",
      using: sql`id in (select workspace_id from memberships where user_id = ${currentUser})`,
    }),
  ],
);

export function workspaceKey(table: { workspaceId: AnyPgColumn }): ForeignKeyBuilder {
  return foreignKey({ columns: [table.workspaceId], foreignColumns: [workspaces.id] }).onDelete("cascade");
}

export const memberships = pgTable(
  "memberships",
  {
    ...tenant,
    ...ofUser,
    role: text("role", { enum: ROLES }).notNull(),
    ...limitedToProjects,
    createdAt: identity.createdAt,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.userId] }),
    workspaceKey(table),
    index("memberships_by_user").on(table.userId),
    tenantPolicy(),
    pgPolicy("held_by_user", {
      for: "select",
      using: sql`user_id = ${currentUser}`,
    }),
  ],
);
