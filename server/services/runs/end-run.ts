import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { findingCodesOf, noteCodesOf } from "@/core/catalogue/figures";
import type { Report } from "@/core/evidence/report";
import { withGate } from "@/core/gate/apply-gate";
import { isHealed } from "@/core/patches/status";
import { ACTIVE_STATUSES, type Run, runs } from "@/db/schema/runs";
import { storable } from "@/db/storable";
import type { RunAttempt } from "../evidence/locations";
import { takeVerdict } from "../monitors/take-verdict";
import { inScope, type Scope } from "../scope";
import { heldBy } from "./claim-run";

type State = PgUpdateSetSource<typeof runs> & { report?: Report };

// Each of these resolves to false, having changed nothing, when the run is no longer the caller's to end.

export function completeRun(
  scope: Scope,
  run: RunAttempt &
    Pick<Run, "gate" | "candidate" | "condition" | "revision"> &
    Partial<Pick<Run, "fullRunId">>,
  result: Report,
  now = Date.now(),
): Promise<boolean> {
  // What is on main has been accepted already.
  const gate = run.gate && { ...run.gate, approve_pictures: run.candidate && run.gate.approve_pictures };
  const isShort = result.kind === "short";
  const gated = withGate(result, isShort ? null : gate, { isFurther: Boolean(run.condition) });
  const report = storable({ ...gated, ...(run.revision && { revision: run.revision }) });
  return settle(
    scope,
    heldBy(run),
    {
      status: "completed",
      finishedAt: sql`now()`,
      report,
      verdict: report.verdict,
      healed: isHealed(report),
      toured: report.coverage !== undefined,
      summary: report.summary,
      durationMs: Math.round(report.durationMs),
      firstFrameMs: report.metrics.firstFrameMs,
      frameMs: report.metrics.frameMsMedian,
      frameCostMs: report.metrics.frameCostMs,
      findingCodes: findingCodesOf(report),
      noteCodes: noteCodesOf(report),
      ...(isShort && { fullRunId: run.fullRunId, conditions: [] }),
      thumbnail: report.thumbnail,
    },
    now,
  );
}

/** Ends a run that Playproof could not make. That says nothing about the game, so it is `inconclusive`. */
export function failRun(scope: Scope, run: RunAttempt, reason: string): Promise<boolean> {
  return settle(scope, heldBy(run), failure(reason));
}

/** Shows a run as waiting again, for the queue's next try. */
export function releaseRun(scope: Scope, run: RunAttempt): Promise<boolean> {
  return settle(scope, heldBy(run), { status: "queued", startedAt: null });
}

/** Ends a run that the queue has given up. */
export function abandonRun(scope: Scope, runId: string): Promise<boolean> {
  return settle(
    scope,
    and(eq(runs.id, runId), inArray(runs.status, ACTIVE_STATUSES)),
    failure(
      "Playproof was interrupted each time it tried this check. Check again, and read the server's log if it repeats.",
    ),
  );
}

function failure(reason: string): State {
  return { status: "failed", verdict: "inconclusive", summary: storable(reason), finishedAt: sql`now()` };
}

function settle(scope: Scope, where: SQL | undefined, state: State, now = Date.now()): Promise<boolean> {
  return inScope(scope, async (tx) => {
    const [run] = await tx.update(runs).set(state).where(where).returning();
    if (!run) return false;
    // The report as it was given: jsonb reorders names, and a patch's key depends on their order.
    const report = state.report ?? null;
    if (run.verdict) await takeVerdict(scope, tx, { ...run, report, verdict: run.verdict }, now);
    await scope.platform.bus.signal(tx, { type: "changed", runId: run.id });
    return true;
  });
}
