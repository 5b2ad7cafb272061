import { type SQL, sql } from "drizzle-orm";
import { type LaterOutcome, repeatKey, type Sum } from "@/core/patches/figures";
import { patchDays } from "@/db/schema/healing";

/** An aggregate of `patch_days`: a patch's later runs, without those that a sum counts under another patch. */
export function countedOnce(sum: Sum, outcome: LaterOutcome): SQL<number> {
  const repeats = sql`coalesce((${patchDays.repeats} ->> ${repeatKey(sum, outcome)})::int, 0)`;
  return sql<number>`coalesce(sum(${patchDays[outcome]} - ${repeats}), 0)::int`;
}
