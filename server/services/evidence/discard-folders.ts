import { and, eq, inArray, isNotNull, lte, or, type SQL } from "drizzle-orm";
import pLimit from "p-limit";
import { DAY, iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { hasGone, thisProcess } from "@/db/processes";
import { discardedFolders } from "@/db/schema/discarded";
import { asOwner } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { inBatches } from "../batches";

const BATCH = 200;

/** Notes folders for removal in the transaction that orphans them, so that a crash leaves none behind. */
export function discardFolders(tx: Transaction, keys: string[], due = Date.now()): Promise<void> {
  const rows = keys.map((key) => ({ key, dueAt: iso(due) }));
  return asOwner(tx, async () => {
    for (const batch of inBatches(rows))
      await tx.insert(discardedFolders).values(batch).onConflictDoNothing();
  });
}

/** Fills a new folder, which goes again unless `fill` calls `keep` in a transaction that commits, even if this process is killed. */
export async function fillFolder<T>(
  platform: Platform,
  key: string,
  fill: (keep: (tx: Transaction) => Promise<void>) => Promise<T>,
): Promise<T> {
  const { db } = platform;
  const noted = eq(discardedFolders.key, key);
  await db.insert(discardedFolders).values({ key, dueAt: iso(Date.now() + DAY), process: thisProcess });
  const keep = (tx: Transaction): Promise<void> =>
    asOwner(tx, async () => {
      const held = await tx
        .delete(discardedFolders)
        .where(and(noted, isNotNull(discardedFolders.process)))
        .returning();
      if (held.length === 0) throw new Error("The folder was given up while the database was away.");
    });
  return fill(keep).catch(async (error: unknown) => {
    // With no note, the transaction did commit, and only its answer was lost.
    if ((await giveUp(platform, noted, Date.now())).length > 0) await removeDiscarded(platform, [key]);
    throw error;
  });
}

/** Once a note names no process, its folder can no longer be kept. */
function giveUp({ db }: Platform, which: SQL | undefined, now: number): Promise<unknown[]> {
  return db
    .update(discardedFolders)
    .set({ process: null, dueAt: iso(now) })
    .where(which)
    .returning();
}

/** Removes discarded folders now, and resolves to how many went. The rest wait for a sweep. */
export async function removeDiscarded({ db, store, log }: Platform, keys: string[]): Promise<number> {
  const removed: string[] = [];
  await pLimit(8).map(keys, (key) =>
    store.removeFolder(key).then(
      () => removed.push(key),
      (err: unknown) => log.warn({ err, key }, "A folder of evidence could not be removed yet"),
    ),
  );
  for (const batch of inBatches(removed))
    await db.delete(discardedFolders).where(inArray(discardedFolders.key, batch));
  return removed.length;
}

/** Removes the folders that are due. Removing one twice does no harm, so any number of processes may. */
export async function sweepFolders(platform: Platform, now: number, stop?: AbortSignal): Promise<void> {
  const { process, dueAt } = discardedFolders;
  await giveUp(platform, and(isNotNull(process), or(hasGone(process), lte(dueAt, iso(now)))), now);
  while (!stop?.aborted) {
    const due = await platform.db
      .select()
      .from(discardedFolders)
      .where(lte(discardedFolders.dueAt, iso(now)))
      .limit(BATCH);
    const keys = due.map(({ key }) => key);
    if ((await removeDiscarded(platform, keys)) === 0) return;
  }
}
