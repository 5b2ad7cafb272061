import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { monitors } from "@/db/schema/monitoring";
import type { Platform } from "@/server/platform/platform";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

declare const HOLDS_LOCK: unique symbol;

/**
 * A transaction that holds the workspace's one lock, in whatever process. All that reads and then writes plans, states,
 * figures and incidents asks for this type. That is what queues a check once, and opens an incident once.
 */
export type LockedTransaction = Transaction & { [HOLDS_LOCK]: true };

export function inLockedScope<T>(scope: Scope, work: (tx: LockedTransaction) => Promise<T>): Promise<T> {
  return inScope(scope, async (tx) => work(await lockMonitor(tx)));
}

/** For a transaction that finds out half-way that it needs the lock. */
export async function lockMonitor(tx: Transaction): Promise<LockedTransaction> {
  const lock = (): Promise<unknown[]> => tx.select().from(monitors).for("update");
  if ((await lock()).length === 0) {
    await tx.insert(monitors).values({}).onConflictDoNothing();
    found(await lock(), "workspace");
  }
  return tx as LockedTransaction;
}

/** Has background work visit the workspace from now on. */
export async function startWatching(tx: LockedTransaction): Promise<void> {
  await tx.update(monitors).set({ watching: true }).where(eq(monitors.watching, false));
}

export async function watchingScopes(platform: Platform): Promise<Scope[]> {
  const rows = await platform.db
    .select({ workspaceId: monitors.workspaceId })
    .from(monitors)
    .where(eq(monitors.watching, true));
  return rows.map(({ workspaceId }) => ({ platform, workspaceId }));
}
