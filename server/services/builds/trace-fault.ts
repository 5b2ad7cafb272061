import { and, desc, eq, isNotNull } from "drizzle-orm";
import { buildBefore } from "@/core/builds/kept-builds";
import type { Trace } from "@/core/builds/trace";
import { plays } from "@/core/checks/check-plan";
import type { Transaction } from "@/db/client";
import { builds } from "@/db/schema/catalogue";
import { isActive, type Replay, type Run, replays, runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import { found } from "../refusal";
import type { Scope } from "../scope";
import { findBuild, revisionOf, storedBuilds } from "./find-builds";

// A broken run of main is replayed on main's builds, newest first, until its fault no longer shows. The fault may be
// older than the last pass, since no run tries everything.

type Fault = Pick<
  Run,
  | "id"
  | "gameId"
  | "device"
  | "buildId"
  | "condition"
  | "furtherTemplateId"
  | "candidate"
  | "verdict"
  | "findingCodes"
>;

/** Later runs of one build meet the same fault, and share the replays of the first. */
async function selectSteps(tx: Transaction, run: Fault, buildId: string): Promise<Replay[]> {
  const rows = await tx
    .select({ replay: replays })
    .from(runs)
    .innerJoin(replays, and(eq(replays.runId, runs.id), isNotNull(replays.buildId)))
    .where(and(eq(runs.buildId, buildId), sameCheck(runs, run), eq(runs.findingCodes, run.findingCodes)))
    .orderBy(replays.createdAt);
  return rows.map(({ replay }) => replay);
}

function isTraced(run: Fault): run is Fault & { buildId: string } {
  return run.verdict === "broken" && run.buildId !== null && !run.candidate && !run.condition;
}

/** Undefined if that cannot be told. A game that fails before any input has no replay, so the build's own check decides. */
async function showsFault(
  tx: Transaction,
  run: Fault,
  { buildId, result }: Replay,
): Promise<boolean | undefined> {
  if (!result || !buildId) return undefined;
  if (result.outcome === "same") return true;
  const [own] = await tx
    .select({ verdict: runs.verdict, findingCodes: runs.findingCodes })
    .from(runs)
    .where(and(eq(runs.buildId, buildId), sameCheck(runs, run), eq(runs.status, "completed")))
    .orderBy(desc(runs.createdAt))
    .limit(1);
  // A replay ends in another picture after any change of looks, too.
  if (own?.verdict === "broken")
    return own.findingCodes.some((code) => code === run.findingCodes[0]) || undefined;
  return result.outcome === "different" || plays(own?.verdict) ? false : undefined;
}

async function replayBefore(scope: Scope, tx: Transaction, run: Fault, buildId: string): Promise<void> {
  const ofMain = (await storedBuilds(tx, run.gameId)).filter(({ precedesId }) => !precedesId);
  const earlier = buildBefore(ofMain, buildId);
  if (!earlier) return;
  const { id } = found(
    await tx.insert(replays).values({ runId: run.id, buildId: earlier.id }).returning(),
    "replay",
  );
  await scope.platform.queue.add(tx, { kind: "replay", workspaceId: scope.workspaceId, id }, "confirm");
}

export async function startTrace(scope: Scope, tx: Transaction, run: Fault): Promise<void> {
  if (isTraced(run) && (await selectSteps(tx, run, run.buildId)).length === 0)
    await replayBefore(scope, tx, run, run.buildId);
}

/** Goes one build further back, if the replay that has ended showed the fault. */
export async function continueTrace(scope: Scope, tx: Transaction, ended: Replay): Promise<void> {
  if (!ended.buildId) return;
  const run = found(await tx.select().from(runs).where(eq(runs.id, ended.runId)), "run");
  if (await showsFault(tx, run, ended)) await replayBefore(scope, tx, run, ended.buildId);
}

/** Null unless it is a broken run of one of main's builds, and there was an earlier one to try. */
export async function traceOf(tx: Transaction, run: Fault): Promise<Trace | null> {
  if (!isTraced(run)) return null;
  const steps = await selectSteps(tx, run, run.buildId);
  if (steps.length === 0 || (await tx.$count(builds, eq(builds.id, run.buildId))) === 0) return null;
  const named = async (id: string): Promise<Trace["first"]> => ({
    id,
    ...revisionOf(await findBuild(tx, id)),
  });
  let firstId = run.buildId;
  for (const step of steps) {
    const shows = await showsFault(tx, run, step);
    if (shows && step.buildId) firstId = step.buildId;
    else {
      const lastGood = shows === false && step.buildId ? await named(step.buildId) : null;
      return { first: await named(firstId), lastGood, isSearching: isActive(step.status) };
    }
  }
  return { first: await named(firstId), lastGood: null, isSearching: false };
}
