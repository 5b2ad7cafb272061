import { workspaces } from "@/db/schema/accounts";
import { monitors } from "@/db/schema/monitoring";
import type { Platform } from "@/server/platform/platform";
import { inScope } from "../scope";
import { healingMetrics } from "./healing-metrics";
import { Meters } from "./meters";
import { modelMetrics } from "./model-metrics";
import { monitoringMetrics } from "./monitoring-metrics";

/** Prometheus text. All of it comes from the database, so any one process speaks for the whole installation. */
export async function readMetrics(platform: Platform, now = Date.now()): Promise<string> {
  const meters = new Meters();
  await readQueue(meters, platform);
  await readPool(meters, platform);
  const readers = [monitoringMetrics(meters), healingMetrics(meters), modelMetrics(meters)];
  for (const { workspaceId } of await platform.db.select().from(monitors)) {
    await inScope({ platform, workspaceId }, async (tx) => {
      // It may have been deleted since it was listed.
      const [workspace] = await tx.select({ slug: workspaces.slug }).from(workspaces);
      if (workspace) for (const read of readers) await read(workspace.slug, tx, now);
    });
  }
  return meters.text();
}

async function readQueue(meters: Meters, { queue }: Platform): Promise<void> {
  const { waiting, playing, longestWaitSeconds } = await queue.depth();
  const jobs = meters.gauge("queue_jobs", "Runs and replays in the queue.", "state");
  jobs.set({ state: "waiting" }, waiting);
  jobs.set({ state: "playing" }, playing);
  meters.gauge("queue_wait_seconds", "How long the oldest waiting job has waited.").set(longestWaitSeconds);
}

async function readPool(meters: Meters, { pool }: Platform): Promise<void> {
  const sessions = meters.gauge("pool_sessions", "Browser sessions on a pool server.", "server", "state");
  const capacity = meters.gauge("pool_capacity", "Sessions that a pool server can run at once.", "server");
  const usable = meters.gauge("pool_usable", "1 while a pool server can be used.", "server");
  for (const { name: server, fault, ...load } of await pool.servers()) {
    for (const state of ["running", "queued"] as const) sessions.set({ server, state }, load[state]);
    capacity.set({ server }, load.capacity);
    usable.set({ server }, fault && fault.kind !== "busy" ? 0 : 1);
  }
}
