import { foreignKey, index, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { workspaces } from "./accounts";
import { identity, tenant, tenantPolicy } from "./columns";

/** Names are copied in, so that an entry still reads well once its actor or subject is gone. */
export const auditEntries = pgTable(
  "audit_entries",
  {
    ...identity,
    ...tenant,
    actor: text("actor").notNull(),
    action: text("action").notNull(),
    subject: text("subject").notNull(),
    details: jsonb("details").$type<Record<string, unknown>>(),
  },
  (table) => [
    foreignKey({ columns: [table.workspaceId], foreignColumns: [workspaces.id] }).onDelete("cascade"),
    index("audit_entries_by_time").on(table.workspaceId, table.createdAt),
    tenantPolicy(),
  ],
);
