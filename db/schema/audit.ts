import { sql } from "drizzle-orm";
import { index, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { workspaceKey } from "./accounts";
import { identity, tenant, tenantPolicy } from "./columns";

/** Names are copied in, so that an entry still reads well once its actor or subject is gone. */
export const auditEntries = pgTable(
  "audit_entries",
  {
    ...identity,
    ...tenant,
    actor: text("actor").notNull(),
    /** The user or the API key. Null for Playproof, an upload link, and entries of version 1. */
    actorId: uuid("actor_id"),
    action: text("action").notNull(),
    subject: text("subject").notNull(),
    /** No foreign keys: an entry outlives what it is about. */
    subjectIds: uuid("subject_ids").array().notNull().default([]),
    details: jsonb("details").$type<Record<string, unknown>>(),
    /** What a search reads, cut to what an index can hold. The screen shows `member.role-changed` as three words. */
    words: text("words")
      .notNull()
      .generatedAlwaysAs(
        sql`left(lower(actor || ' ' || action || ' ' || translate(action, '.-', '  ') || ' ' || subject), 640)`,
      ),
  },
  (table) => [
    workspaceKey(table),
    // Row security keeps a search out of any index condition, so this has all that it reads.
    index("audit_entries_by_time").on(table.workspaceId, table.createdAt, table.id, table.words),
    tenantPolicy(),
  ],
);
