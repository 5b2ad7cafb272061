import { countDistinct, desc, eq, sql } from "drizzle-orm";
import { isTrusted } from "@/core/patches/figures";
import type { Transaction } from "@/db/client";
import { patchDays, patches } from "@/db/schema/healing";

export interface Recommendation {
  pattern: string;
  successRate: number;
  /** The later runs that the rate is of. */
  runs: number;
  templates: number;
}

/** The patterns that have held in this workspace, the most tried first. No run of a reverted patch is a success. */
export async function selectRecommendations(tx: Transaction): Promise<Recommendation[]> {
  const pattern = sql<string>`${patches.patch} ->> 'pattern'`;
  const runs = sql`sum(${patchDays.successes} + ${patchDays.failures})`.mapWith(Number);
  const held = sql`sum(${patchDays.successes}) filter (where ${patches.status} = 'applied')`;
  const rows = await tx
    .select({
      pattern,
      runs,
      successRate: sql`coalesce(${held}, 0)::float / ${runs}`.mapWith(Number),
      templates: countDistinct(patches.templateId),
    })
    .from(patchDays)
    .innerJoin(patches, eq(patches.id, patchDays.patchId))
    .groupBy(pattern)
    .orderBy(desc(runs), pattern);
  return rows.filter(isTrusted);
}
