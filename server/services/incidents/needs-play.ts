import { and, desc, eq, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { isAboutPlay } from "@/core/alerts/about-play";
import type { Track, TrackedKind } from "@/core/alerts/track";
import type { Method } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { incidentGames } from "@/db/schema/alerts";
import { isNoTrial, type Run, runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";

const MAX_RUNS_READ = 200;

/** Whether a failure since the check last passed was about play. A run that did not play then says nothing of it. */
export async function needsPlay(
  tx: Transaction,
  check: Run,
  kind: TrackedKind,
  { failures }: Track,
): Promise<boolean> {
  if (failures === 0) return false;
  const ofKind = and(sameCheck(runs, check), eq(runs.verdict, kind), isNoTrial);
  const latest = tx
    .select({ id: runs.id })
    .from(runs)
    .where(ofKind)
    .orderBy(desc(runs.createdAt))
    .limit(Math.min(failures, MAX_RUNS_READ));
  // Retention keeps these when it takes the others' reports.
  const confirmed = tx
    .select({ id: incidentGames.runId })
    .from(incidentGames)
    .where(and(sameCheck(incidentGames, check), isNull(incidentGames.leftAt)));
  const failed = await tx
    .select({ findingCodes: runs.findingCodes, method: sql<Method>`${runs.report} ->> 'method'` })
    .from(runs)
    .where(and(ofKind, isNotNull(runs.report), or(inArray(runs.id, latest), inArray(runs.id, confirmed))));
  return failed.some((run) => isAboutPlay({ ...run, verdict: kind }));
}
