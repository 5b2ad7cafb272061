import { isDeepStrictEqual } from "node:util";
import { and, eq, getTableColumns, isNotNull } from "drizzle-orm";
import { plays } from "@/core/checks/check-plan";
import { isDeeper } from "@/core/checks/depth";
import { FULL_CHECK_EVERY_MS } from "@/core/repeat/short-proof";
import { games } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { type Run, runs } from "@/db/schema/runs";
import { isWanted } from "../conditions/is-wanted";
import type { RunAttempt } from "../evidence/locations";
import { type RunSettings, runSettingsOf } from "../games/run-settings";
import { sameCheck } from "../monitors/same-check";
import { inScope, type Scope } from "../scope";

function sameSettings(one: RunSettings, other: RunSettings): boolean {
  return isDeepStrictEqual(
    runSettingsOf({ ...one, depth: other.depth }, one.device),
    runSettingsOf(other, other.device),
  );
}

/** The full check that a scheduled run need only bear out, if the game has one that is recent, passed and was made alike. */
export async function standingCheck(
  scope: Scope,
  run: Run,
  now = Date.now(),
): Promise<RunAttempt | undefined> {
  if (run.trigger !== "schedule" || run.depth === "deep" || run.condition || run.templateId) return undefined;
  const { report: _report, ...columns } = getTableColumns(runs);
  return inScope(scope, async (tx) => {
    const [standing] = await tx
      .select({ full: columns, carryState: games.carryState })
      .from(gameStates)
      .innerJoin(runs, and(eq(runs.id, gameStates.runId), isNotNull(runs.report)))
      .innerJoin(games, eq(games.id, gameStates.gameId))
      .where(sameCheck(gameStates, run));
    // A carried state is to grow with every round.
    if (!standing || standing.carryState) return undefined;
    const { full } = standing;
    const isRecent = now - Date.parse(full.startedAt ?? full.createdAt) < FULL_CHECK_EVERY_MS;
    if (!plays(full.verdict) || !isRecent || isDeeper(run.depth, full.depth) || !sameSettings(full, run))
      return undefined;
    // No condition follows a short proof, so one that fails would wait a day to recover.
    const others = await tx
      .select({ verdict: gameStates.verdict, condition: gameStates.condition })
      .from(gameStates)
      .innerJoin(games, eq(games.id, gameStates.gameId))
      .where(and(eq(games.id, run.gameId), isNotNull(gameStates.condition), isWanted(gameStates)));
    const hasPassed = (wanted: string): boolean => others.some(({ condition }) => condition === wanted);
    return others.every(({ verdict }) => plays(verdict)) && run.conditions.every(hasPassed)
      ? full
      : undefined;
  });
}
