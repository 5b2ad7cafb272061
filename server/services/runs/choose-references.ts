import { and, desc, eq, inArray, or, type SQL } from "drizzle-orm";
import type { Verdict } from "@/core/report";
import { isNoTrial, type Run, runs } from "@/db/schema/runs";
import type { RunAttempt } from "../evidence/locations";
import { inScope, type Scope } from "../scope";
import { heldBy } from "./claim-run";

export interface References {
  /** The pinned run, or else the last `playable` one. */
  baseline: RunAttempt | undefined;
  /** The last run that got into play, whose route and controls are tried first. */
  previous: RunAttempt | undefined;
}

/** Picks earlier runs of the same game, address and device, and notes the baseline on the run. */
export function chooseReferences(scope: Scope, run: Run): Promise<References> {
  return inScope(scope, async (tx) => {
    const alike = and(eq(runs.gameId, run.gameId), eq(runs.target, run.target), eq(runs.device, run.device));
    const first = async (verdicts: Verdict[], ...order: SQL[]): Promise<RunAttempt | undefined> => {
      const [match] = await tx
        .select({ workspaceId: runs.workspaceId, id: runs.id, attempt: runs.attempt })
        .from(runs)
        .where(and(alike, or(isNoTrial, eq(runs.pinned, true)), inArray(runs.verdict, verdicts)))
        .orderBy(...order)
        .limit(1);
      return match;
    };
    const baseline = await first(["playable"], desc(runs.pinned), desc(runs.createdAt));
    const previous = await first(["playable", "degraded"], desc(runs.createdAt));
    await tx
      .update(runs)
      .set({ baselineRunId: baseline?.id ?? null })
      .where(heldBy(run));
    return { baseline, previous };
  });
}
