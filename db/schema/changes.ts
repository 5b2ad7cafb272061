import { sql } from "drizzle-orm";
import { index, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { ChangeItem, ChangeStatus, FileHistory } from "@/core/changes/changes";
import type { Footprint } from "@/core/changes/footprint";
import type { Depth } from "@/core/evidence/report";
import { gameKey, ofGameOnDevice } from "./catalogue";
import { identity, instant, OF_ALLOWED_GAME, projectPolicy, tenantPolicy } from "./columns";

/** What a game is known to do and show on one device. Its first passing check sets it, and then only approvals add to it. */
export const approvedStates = pgTable(
  "approved_states",
  {
    ...ofGameOnDevice,
    /** These two are null until the game has passed. The run is the latest that showed no more than this. */
    footprint: jsonb("footprint").$type<Footprint>(),
    runId: uuid("run_id"),
    history: jsonb("history").$type<FileHistory>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.gameId, table.device] }),
    gameKey("approved_states_game", table),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

/** How a game differs from its approved state. It has one open entry for each device. */
export const changes = pgTable(
  "changes",
  {
    ...identity,
    ...ofGameOnDevice,
    status: text("status").$type<ChangeStatus>().notNull().default("pending"),
    items: jsonb("items").$type<ChangeItem[]>().notNull(),
    /** What approving it adds to the approved state. */
    footprint: jsonb("footprint").$type<Footprint>().notNull(),
    /** Of the deepest check that has seen it. A shallower one may not meet it. */
    depth: text("depth").$type<Depth>().notNull(),
    runId: uuid("run_id").notNull(),
    beforeRunId: uuid("before_run_id"),
    /** When it last gained something for a person to look at. */
    foundAt: instant("found_at").notNull(),
    decidedAt: instant("decided_at"),
    decidedBy: text("decided_by"),
  },
  (table) => [
    gameKey("changes_game", table),
    index("changes_by_status").on(table.workspaceId, table.status, table.createdAt),
    index("changes_by_game").on(table.workspaceId, table.gameId),
    uniqueIndex("changes_one_open")
      .on(table.workspaceId, table.gameId, table.device)
      .where(sql`status in ('pending', 'rejected')`),
    tenantPolicy(),
    projectPolicy(OF_ALLOWED_GAME),
  ],
);

export type Change = typeof changes.$inferSelect;
