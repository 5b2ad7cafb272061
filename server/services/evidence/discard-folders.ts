import { inArray, lte } from "drizzle-orm";
import pLimit from "p-limit";
import { iso } from "@/core/time";
import type { Transaction } from "@/db/client";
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
