import { sql } from "drizzle-orm";
import type { Standing } from "@/core/workspace/permissions";
import type { Transaction } from "@/db/client";
import { limitToProjects, withWorkspace } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { Refusal } from "./refusal";

/** The workspace that a service acts in. Whoever makes one has checked the caller's right to it. */
export interface Scope {
  platform: Platform;
  workspaceId: string;
  /** Absent when Playproof itself acts. */
  actor?: Actor;
}

export interface Actor extends Standing {
  /** A mail address, or an API key's name. */
  name: string;
  userId?: string;
  key?: { id: string; scopes: string[] };
}

/** The actor, for what only a signed-in person can do. */
export function personOf({ actor }: Scope): Actor & { userId: string } {
  if (!actor?.userId) throw new Refusal("FORBIDDEN", "Only a signed-in person can do this.");
  return { ...actor, userId: actor.userId };
}

/** Queries inside need no workspace filter: row-level security adds it. */
export function inScope<T>(scope: Scope, work: (tx: Transaction) => Promise<T>): Promise<T> {
  const { db, config } = scope.platform;
  return withWorkspace(db, scope.workspaceId, async (tx) => {
    // A process that is paused or cut off here would keep its locks, and hold up every other.
    if (config.databaseUrl) await tx.execute(sql`set local idle_in_transaction_session_timeout = '30s'`);
    if (scope.actor?.projectIds) await limitToProjects(tx, scope.actor.projectIds);
    return work(tx);
  });
}
