import { sql } from "drizzle-orm";
import { type LaterOutcome, repeatsOf } from "@/core/patches/figures";
import { DAY, iso, startOf } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { patchDays, type StoredPatch } from "@/db/schema/healing";
import { summedWith } from "../figures/sum-counts";

export interface Tally {
  stored: StoredPatch;
  outcome: LaterOutcome;
}

/** Counts one run for each patch that it says something of. */
export async function tallyLaterRun(tx: Transaction, tallies: Tally[], now: number): Promise<void> {
  if (tallies.length === 0) return;
  const repeats = repeatsOf(tallies.map(({ stored, outcome }) => ({ ...stored.patch, outcome })));
  const rows = tallies.map(({ stored, outcome }, index) => ({
    patchId: stored.id,
    day: iso(startOf(DAY, now)),
    successes: 0,
    failures: 0,
    [outcome]: 1,
    repeats: repeats[index],
  }));
  await tx
    .insert(patchDays)
    .values(rows)
    .onConflictDoUpdate({
      target: [patchDays.workspaceId, patchDays.patchId, patchDays.day],
      set: {
        successes: sql`${patchDays.successes} + excluded.successes`,
        failures: sql`${patchDays.failures} + excluded.failures`,
        repeats: summedWith(patchDays.repeats),
      },
    });
}
