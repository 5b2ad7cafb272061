import { and, desc, eq, inArray, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Verdict } from "@/core/evidence/report";
import { isFullRun, type Run, runs, speaksForGame } from "@/db/schema/runs";
import type { RunAttempt } from "../evidence/locations";
import { findGame } from "../games/find-games";
import { sameCheck } from "../monitors/same-check";
import { inScope, type Scope } from "../scope";
import { heldBy } from "./claim-run";

export interface References {
  /** The pinned run, or else the last `playable` one. */
  baseline: RunAttempt | undefined;
  /** Its route and controls are tried first: the last run that got into play, or a condition's plain run. */
  previous: RunAttempt | undefined;
  /** Its faults are played first, and deep play goes on from its places: the last run that took the tour, broken or not. For a candidate, that may be of its own branch. */
  latest: RunAttempt | undefined;
}

/** Picks earlier runs of the same game, address, device, host, condition and further template, and notes the baseline on the run. */
export function chooseReferences(scope: Scope, run: Run): Promise<References> {
  return inScope(scope, async (tx) => {
    const onHost = run.host ? eq(runs.host, run.host) : isNull(runs.host);
    // A candidate is compared with the game as it is, which may be at an address.
    const { target, buildId } = run.candidate ? await findGame(tx, run.gameId) : run;
    const alike = and(sameCheck(runs, run), isFullRun, eq(runs.target, target), onHost);
    // After a way back to an older build, the newer ones are no measure of it.
    const ownBuildFirst = buildId ? [desc(sql`${runs.buildId} is not distinct from ${buildId}`)] : [];
    const attempt = { workspaceId: runs.workspaceId, id: runs.id, attempt: runs.attempt };
    const ofGame = or(speaksForGame, eq(runs.pinned, true));
    // A quick run has not looked for all the controls, so a deeper one would miss any that were lost.
    const isThorough = run.depth === "quick" ? undefined : or(ne(runs.depth, "quick"), eq(runs.pinned, true));
    const ended = (...verdicts: Verdict[]): SQL | undefined =>
      and(ofGame, inArray(runs.verdict, verdicts), isThorough, isNull(runs.prunedAt));
    const first = async (which: SQL | undefined, ...order: SQL[]): Promise<RunAttempt | undefined> => {
      const [match] = await tx
        .select(attempt)
        .from(runs)
        .where(and(alike, which))
        .orderBy(...order)
        .limit(1);
      return match;
    };
    const isApproved = or(eq(runs.unapproved, false), eq(runs.pinned, true));
    // Each return starts from another save, so no two look alike.
    const baseline =
      run.condition === "returning"
        ? undefined
        : await first(
            and(ended("playable"), isApproved),
            desc(runs.pinned),
            ...ownBuildFirst,
            desc(runs.createdAt),
          );
    const previous = run.plainRunId
      ? (await tx.select(attempt).from(runs).where(eq(runs.id, run.plainRunId)))[0]
      : await first(ended("playable", "degraded"), desc(runs.createdAt));
    const branch = run.candidate && run.revision?.branch;
    const ofBranch = branch
      ? sql`(${runs.candidate} and ${runs.revision} ->> 'branch' = ${branch})`
      : undefined;
    const latest =
      run.condition || run.depth === "quick"
        ? undefined
        : await first(
            and(or(ofGame, ofBranch), eq(runs.toured, true), isNull(runs.prunedAt)),
            desc(runs.createdAt),
          );
    await tx
      .update(runs)
      .set({ baselineRunId: baseline?.id ?? null })
      .where(heldBy(run));
    return { baseline, previous, latest };
  });
}
