import { and, desc, eq, inArray, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import { isAboutPlay } from "@/core/alerts/about-play";
import { type DeeperFailure, isOutOfSight } from "@/core/alerts/out-of-sight";
import type { Track, TrackedKind } from "@/core/alerts/track";
import { depthsFrom } from "@/core/checks/depth";
import type { Method, Verdict } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { incidentGames } from "@/db/schema/alerts";
import { gameStates } from "@/db/schema/monitoring";
import { type Run, runs, speaksForGame } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";

const MAX_RUNS_READ = 200;

/** A failed run that a later pass does not disprove. */
export interface StandingFailure {
  runId: string;
  verdict: Verdict;
}

/** The runs that have failed in this way since the check last passed, and still have their reports. */
function failedSincePass(
  tx: Transaction,
  check: Run,
  kind: TrackedKind,
  { failures }: Track,
): SQL | undefined {
  const ofKind = and(sameCheck(runs, check), eq(runs.verdict, kind), speaksForGame);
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
  // A game that no schedule watches counts no failures, and has only this.
  const shown = tx.select({ id: gameStates.runId }).from(gameStates).where(sameCheck(gameStates, check));
  const sources = failures > 0 ? [latest, confirmed, shown] : [shown];
  return and(ofKind, isNotNull(runs.report), or(...sources.map((ids) => inArray(runs.id, ids))));
}

/** Whether a failure since the check last passed was about play. A run that did not play then says nothing of it. */
export async function needsPlay(
  tx: Transaction,
  check: Run,
  kind: TrackedKind,
  track: Track,
): Promise<boolean> {
  if (track.failures === 0) return false;
  const failed = await tx
    .select({ findingCodes: runs.findingCodes, method: sql<Method>`${runs.report} ->> 'method'` })
    .from(runs)
    .where(failedSincePass(tx, check, kind, track));
  return failed.some((run) => isAboutPlay({ ...run, verdict: kind }));
}

/** The latest failure since the check last passed that lies deeper in the game than this run went. */
export async function deeperFailure(
  tx: Transaction,
  pass: Run,
  kind: TrackedKind,
  track: Track,
): Promise<StandingFailure | undefined> {
  if (kind === "inconclusive" || pass.depth === "deep") return undefined;
  const isDeeper = inArray(runs.depth, depthsFrom(pass.depth).slice(1));
  const failed = await tx
    .select({
      runId: runs.id,
      depth: runs.depth,
      findings: sql<DeeperFailure["findings"]>`${runs.report} -> 'findings'`,
      reached: sql<DeeperFailure["reached"]>`${runs.report} -> 'reached'`,
    })
    .from(runs)
    .where(and(failedSincePass(tx, pass, kind, track), isDeeper, eq(runs.target, pass.target)))
    .orderBy(desc(runs.createdAt));
  const unseen = failed.find((run) => isOutOfSight(run, { ...pass.report, depth: pass.depth }));
  return unseen && { runId: unseen.runId, verdict: kind };
}
