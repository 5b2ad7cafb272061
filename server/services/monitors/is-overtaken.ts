import { and, gt, isNotNull, ne, sql } from "drizzle-orm";
import { passes } from "@/core/alerts/track";
import { isDeeper } from "@/core/checks/depth";
import type { Transaction } from "@/db/client";
import { isFullRun, runs, speaksForGame } from "@/db/schema/runs";
import { sameCheck } from "./same-check";
import type { JudgedRun } from "./take-verdict";

/** Whether a run that began later has said all that this one can. Shallower runs often begin and end during a deep one. */
export async function isOvertaken(tx: Transaction, run: JudgedRun, startedAt: string): Promise<boolean> {
  const later = await tx
    .selectDistinct({ depth: runs.depth, verdict: runs.verdict })
    .from(runs)
    .where(
      and(
        sameCheck(runs, run),
        speaksForGame,
        isFullRun,
        isNotNull(runs.verdict),
        gt(sql`coalesce(${runs.startedAt}, ${runs.createdAt})`, sql`${startedAt}::timestamptz`),
        ne(runs.id, run.id),
      ),
    );
  const addsNothing = run.verdict === "inconclusive";
  return later.some(
    ({ depth, verdict }) =>
      addsNothing ||
      !isDeeper(run.depth, depth) ||
      // An older pass must not end what a newer run found.
      ((verdict === "broken" || verdict === "degraded") && passes(verdict, run.verdict)),
  );
}
