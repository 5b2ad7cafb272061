import { countDistinct, desc, eq, sql } from "drizzle-orm";
import { isTrusted } from "@/core/patches/figures";
import type { Transaction } from "@/db/client";
import { patchDays, patches } from "@/db/schema/healing";
import { countedOnce } from "./later-runs";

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
  // Summed first, so that each patch's JSON is parsed once, and not for each of its days.
  const later = tx
    .select({
      patchId: patchDays.patchId,
      successes: countedOnce("pattern", "successes").as("successes"),
      failures: countedOnce("pattern", "failures").as("failures"),
    })
    .from(patchDays)
    .groupBy(patchDays.patchId)
    .as("later");
  const runs = sql`sum(${later.successes} + ${later.failures})`.mapWith(Number);
  const held = sql`sum(${later.successes}) filter (where ${patches.status} = 'applied')`;
  const rows = await tx
    .select({
      pattern,
      runs,
      successRate: sql`coalesce(${held}, 0)::float / nullif(${runs}, 0)`.mapWith(Number),
      templates: countDistinct(patches.templateId),
    })
    .from(later)
    .innerJoin(patches, eq(patches.id, later.patchId))
    .groupBy(pattern)
    .orderBy(desc(runs), pattern);
  return rows.filter(isTrusted);
}
