import { and, desc, eq, isNotNull, not, sql } from "drizzle-orm";
import type { Device } from "@/core/evidence/report";
import type { Coverage } from "@/core/schedule/coverage";
import { type Pace, paceOf } from "@/core/schedule/pace";
import { firstDue, nextRounds, phaseOf, shortestInterval, type Timetable } from "@/core/schedule/timetable";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { isMainRun, runs } from "@/db/schema/runs";
import { keyOf } from "../monitors/same-check";
import { inScope, type Scope } from "../scope";
import { coveredBy } from "./covered-games";

const MEASURED_RUNS = 500;

export interface Preview {
  /** When the next rounds begin. */
  rounds: string[];
  /** When the first game's turn comes. Null with no game. */
  nextAt: string | null;
  timeZone: string;
  games: number;
  /** One for each game on each of its devices. */
  checks: number;
  intervalMs: number;
  /** Null until the workspace has had a run. */
  pace: Pace | null;
}

export function previewSchedule(
  scope: Scope,
  draft: Timetable & { covers: Coverage },
  now = Date.now(),
): Promise<Preview> {
  return inScope(scope, async (tx) => {
    const checks = await tx
      .select({ gameId: games.id, device: sql<Device>`unnest(${games.devices})` })
      .from(games)
      .where(and(coveredBy(draft.covers), not(games.paused)));
    const next = firstDue(
      draft,
      checks.map((check) => phaseOf(keyOf(check))),
      now,
    );
    return {
      rounds: nextRounds(draft, now, 5).map(iso),
      nextAt: next === null ? null : iso(next),
      timeZone: draft.timeZone,
      games: new Set(checks.map(({ gameId }) => gameId)).size,
      checks: checks.length,
      intervalMs: shortestInterval(draft.cadence),
      pace: await measurePace(tx, scope.platform.config.concurrency),
    };
  });
}

async function measurePace(tx: Transaction, browsers: number): Promise<Pace | null> {
  const latest = await tx
    .select({
      startedAt: runs.startedAt,
      finishedAt: runs.finishedAt,
      isPlanned: sql<boolean>`${isMainRun} and ${runs.confirmsRunId} is null`,
    })
    .from(runs)
    .where(and(eq(runs.status, "completed"), isNotNull(runs.startedAt)))
    .orderBy(desc(runs.createdAt))
    .limit(MEASURED_RUNS);
  const spans = latest.map(({ startedAt, finishedAt, isPlanned }) => ({
    start: Date.parse(startedAt ?? ""),
    end: Date.parse(finishedAt ?? ""),
    isPlanned,
  }));
  return paceOf(spans, browsers);
}
