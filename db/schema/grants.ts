import { sql } from "drizzle-orm";
import {
  foreignKey,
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
import { INVITED_ROLES } from "@/core/workspace/membership";
import { memberships } from "./accounts";
import { gameKey, ofGame, projectKey } from "./catalogue";
import {
  identity,
  instant,
  keysTo,
  limitedToProjects,
  OF_ALLOWED_GAME,
  OF_ALLOWED_RUN,
  projectPolicy,
  tenant,
  tenantPolicy,
} from "./columns";
import { runKey } from "./runs";

/** Each of these lets the bearer of a token into part of a workspace. Only the token's hash is kept. */
const grant = (table: string) => ({
  ...identity,
  ...tenant,
  tokenHash: text("token_hash").notNull().unique(`${table}_token`),
});

/** A bearer names no workspace, so the token itself reveals its one row. */
function grantPolicies(): ReturnType<typeof pgPolicy>[] {
  const presented = sql`token_hash = current_setting('playproof.token_hash', true)`;
  return [tenantPolicy(), pgPolicy("presented_token", { for: "select", using: presented })];
}

export const invitations = pgTable(
  "invitations",
  {
    ...grant("invitations"),
    createdBy: uuid("created_by").notNull(),
    /** Null for a link that anyone may use, once. */
    email: text("email"),
    role: text("role", { enum: INVITED_ROLES }).notNull(),
    ...limitedToProjects,
    expiresAt: instant("expires_at").notNull(),
  },
  (table) => [
    foreignKey({
      name: "invitations_creator",
      columns: [table.workspaceId, table.createdBy],
      foreignColumns: [memberships.workspaceId, memberships.userId],
    }).onDelete("cascade"),
    unique("invitations_email").on(table.workspaceId, table.email),
    ...grantPolicies(),
  ],
);

export const apiKeys = pgTable(
  "api_keys",
  {
    ...grant("api_keys"),
    createdBy: uuid("created_by").notNull(),
    name: text("name").notNull(),
    /** The key's first characters, to tell it by. */
    prefix: text("prefix").notNull(),
    scopes: text("scopes").array().notNull(),
    ...limitedToProjects,
    expiresAt: instant("expires_at"),
    lastUsedAt: instant("last_used_at"),
  },
  (table) => [
    unique("api_keys_key").on(table.workspaceId, table.id),
    foreignKey({
      name: "api_keys_creator",
      columns: [table.workspaceId, table.createdBy],
      foreignColumns: [memberships.workspaceId, memberships.userId],
    }).onDelete("cascade"),
    ...grantPolicies(),
  ],
);

/** A key whose builds of a game are given that game's secrets. */
export const trustedKeys = pgTable(
  "trusted_keys",
  { ...ofGame, keyId: uuid("key_id").notNull() },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.gameId, table.keyId] }),
    gameKey("trusted_keys_game", table),
    keysTo(apiKeys, "keyId")("trusted_keys_key", table),
    tenantPolicy(),
  ],
);

/** A request made with an `Idempotency-Key`. It has no status while it is under way. */
export const idempotentRequests = pgTable(
  "idempotent_requests",
  {
    ...tenant,
    apiKeyId: uuid("api_key_id").notNull(),
    key: text("key").notNull(),
    createdAt: identity.createdAt,
    fingerprint: text("fingerprint").notNull(),
    /** The process that took it on. */
    process: text("process"),
    status: integer("status"),
    body: jsonb("body"),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.apiKeyId, table.key] }),
    keysTo(apiKeys, "apiKeyId")("idempotent_requests_api_key", table),
    index("idempotent_requests_by_time").on(table.workspaceId, table.createdAt),
    tenantPolicy(),
  ],
);

export const shares = pgTable("shares", { ...grant("shares"), runId: uuid("run_id").notNull() }, (table) => [
  index("shares_by_run").on(table.workspaceId, table.runId),
  runKey("shares_run", table),
  ...grantPolicies(),
  projectPolicy(OF_ALLOWED_RUN),
]);

/** A badge's address is made to be published, so its token is kept as it is, to be copied again. */
export const badges = pgTable(
  "badges",
  { ...grant("badges"), ...ofGame, token: text("token").notNull() },
  (table) => [
    unique("badges_one_a_game").on(table.workspaceId, table.gameId),
    gameKey("badges_game", table),
    ...grantPolicies(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

/** Lets someone with no account submit builds to a project, and read their reports. */
export const uploadLinks = pgTable(
  "upload_links",
  {
    ...grant("upload_links"),
    projectId: uuid("project_id").notNull(),
    /** Whom it was given to. */
    name: text("name").notNull(),
    expiresAt: instant("expires_at").notNull(),
  },
  (table) => [projectKey("upload_links_project", table), ...grantPolicies()],
);

export type UploadLink = typeof uploadLinks.$inferSelect;
export type Invitation = typeof invitations.$inferSelect;
export type ApiKey = typeof apiKeys.$inferSelect;
