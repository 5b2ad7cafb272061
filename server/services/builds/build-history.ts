import { and, desc, eq, inArray, isNull, ne, sql } from "drizzle-orm";
import type { Trace } from "@/core/builds/trace";
import { approvedRules, gateStatus, worstStatus } from "@/core/gate/apply-gate";
import type { GateRule, GateStatus } from "@/core/gate/gate";
import type { Transaction } from "@/db/client";
import { type Build, builds } from "@/db/schema/catalogue";
import { isActive, isMain, runs } from "@/db/schema/runs";
import { findGame } from "../games/find-games";
import type { Page } from "../paging";
import { inScope, type Scope } from "../scope";
import { pageBuilds } from "./list-builds";
import { traceOf } from "./trace-fault";

const PAGE_SIZE = 20;
const CHARTED_BUILDS = 50;
const CHANGES_SHOWN = 5;

const { id, gameId, buildId, device, condition, furtherTemplateId, furtherTemplateName, candidate } = runs;
const { status, verdict, summary, findingCodes, firstFrameMs, frameCostMs } = runs;
const CHECK = { id, gameId, buildId, device, condition, furtherTemplateId, furtherTemplateName, candidate };
const RESULT = { status, verdict, summary, findingCodes, firstFrameMs, frameCostMs };

/** Each build's latest run of each check. */
function latestRuns(tx: Transaction, some: Build[]) {
  const ofCheck = [runs.buildId, runs.device, runs.condition, runs.furtherTemplateId];
  const ids = some.map((build) => build.id);
  return tx
    .selectDistinctOn(ofCheck, { ...CHECK, ...RESULT })
    .from(runs)
    .where(and(inArray(runs.buildId, ids), ne(runs.trigger, "trial"), ne(runs.status, "cancelled")))
    .orderBy(...ofCheck, desc(runs.createdAt));
}

type BuildRun = Awaited<ReturnType<typeof latestRuns>>[number];

export interface BuildView extends Omit<Build, "keyId" | "getsSecrets"> {
  runs: BuildRun[];
  /** Null with no gate, or while a run is under way. */
  gate: { status: GateStatus; unmet: (GateRule & { runId: string })[] } | null;
  /** Against the baseline. */
  changes: string[];
  moreChanges: number;
  /** Only for the current build, while it is broken. */
  trace: Trace | null;
}

/** Every upload that was checked in its own right, newest first, with what became of it. */
export function buildHistory(scope: Scope, gameId: string, cursor?: string | null): Promise<Page<BuildView>> {
  return inScope(scope, async (tx) => {
    const game = await findGame(tx, gameId);
    const own = and(eq(builds.gameId, gameId), isNull(builds.precedesId));
    const { items, nextCursor } = await pageBuilds(tx, own, { limit: PAGE_SIZE, cursor });
    const latest = await latestRuns(tx, items);
    const parts = await reportParts(tx, latest);
    const broken = latest.find(
      (run) => run.buildId === game.buildId && run.verdict === "broken" && !run.condition,
    );
    const trace = broken ? await traceOf(tx, broken) : null;
    const views = items.map(({ keyId: _key, getsSecrets: _secrets, ...build }): BuildView => {
      const checks = latest.filter((run) => run.buildId === build.id);
      const changes = parts.get(checks.find(isMain)?.id)?.changes ?? [];
      return {
        ...build,
        runs: checks.toSorted((a, b) => Number(isMain(b)) - Number(isMain(a))),
        gate: gateOf(checks, parts, build.approvedBy !== null),
        changes: changes.slice(0, CHANGES_SHOWN),
        moreChanges: Math.max(0, changes.length - CHANGES_SHOWN),
        trace: build.id === game.buildId ? trace : null,
      };
    });
    return { items: views, nextCursor };
  });
}

type Parts = Map<string | undefined, { rules?: GateRule[]; changes?: string[] }>;

async function reportParts(tx: Transaction, some: BuildRun[]): Promise<Parts> {
  const ids = some.map((run) => run.id);
  const parts = sql<string>`jsonb_strip_nulls(jsonb_build_object(
    'rules', ${runs.report} #> '{gate,rules}', 'changes', ${runs.report} #> '{comparison,changes}'))::text`;
  const rows = await tx.select({ id, parts }).from(runs).where(inArray(runs.id, ids));
  return new Map(rows.map((row) => [row.id, JSON.parse(row.parts)]));
}

function gateOf(checks: BuildRun[], parts: Parts, isApproved: boolean): BuildView["gate"] {
  const results = checks.map((run) => {
    const stored = parts.get(run.id)?.rules ?? [];
    return { run, rules: isApproved ? approvedRules(stored) : stored };
  });
  if (checks.some((run) => isActive(run.status)) || results.every(({ rules }) => rules.length === 0))
    return null;
  return {
    status: worstStatus(results.map(({ run, rules }) => gateStatus(run.verdict ?? "inconclusive", rules))),
    unmet: results.flatMap(({ run, rules }) =>
      rules
        .filter((rule) => rule.status === "fail" || rule.status === "waiting")
        .map((rule) => ({ ...rule, runId: run.id })),
    ),
  };
}

export interface BuildFigures extends Pick<Build, "id" | "label" | "branch" | "commit" | "bytes"> {
  runId: string | null;
  firstFrameMs: number | null;
  frameCostMs: number | null;
}

/** Oldest first. Of main's builds, or of all if it has none, as a game with an address has not. */
export function buildFigures(scope: Scope, gameId: string): Promise<BuildFigures[]> {
  return inScope(scope, async (tx) => {
    const game = await findGame(tx, gameId);
    const ofMain = game.buildId ? eq(builds.candidate, false) : undefined;
    const charted = and(eq(builds.gameId, gameId), isNull(builds.precedesId), ofMain);
    const { items } = await pageBuilds(tx, charted, { limit: CHARTED_BUILDS });
    const latest = await latestRuns(tx, items);
    return items.toReversed().map(({ id, label, branch, commit, bytes }) => {
      const run = latest.find(
        (each) => each.buildId === id && each.device === game.devices[0] && isMain(each),
      );
      const measured = { firstFrameMs: run?.firstFrameMs ?? null, frameCostMs: run?.frameCostMs ?? null };
      return { id, label, branch, commit, bytes, runId: run?.id ?? null, ...measured };
    });
  });
}
