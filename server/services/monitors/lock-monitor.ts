import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { monitors } from "@/db/schema/monitoring";
import type { Platform } from "@/server/platform/platform";
import { found } from "../refusal";
import type { Scope } from "../scope";

type Monitor = typeof monitors.$inferSelect;

/**
 * Makes everything that reads and then writes a workspace's plans, states and incidents take turns, in every process.
 * That is what queues a check once, and opens an incident once.
 */
export async function lockMonitor(tx: Transaction): Promise<Monitor> {
  const [monitor] = await tx.select().from(monitors).for("update");
  if (monitor) return monitor;
  await tx.insert(monitors).values({}).onConflictDoNothing();
  return found(await tx.select().from(monitors).for("update"), "workspace");
}

/** Takes the lock, and has background work visit the workspace from now on. */
export async function startWatching(tx: Transaction): Promise<void> {
  const { watching } = await lockMonitor(tx);
  if (!watching) await tx.update(monitors).set({ watching: true });
}

export async function watchingScopes(platform: Platform): Promise<Scope[]> {
  const rows = await platform.db
    .select({ workspaceId: monitors.workspaceId })
    .from(monitors)
    .where(eq(monitors.watching, true));
  return rows.map(({ workspaceId }) => ({ platform, workspaceId }));
}
