import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import type { Trace } from "@/core/builds/trace";
import type { ProgressEvent } from "@/core/evidence/progress";
import type { Report } from "@/core/evidence/report";
import { profileOf } from "@/core/hosts/profile";
import type { Transaction } from "@/db/client";
import { builds, games } from "@/db/schema/catalogue";
import { runActions, runControls, runDecisions } from "@/db/schema/run-records";
import { type Run, runs } from "@/db/schema/runs";
import { templates } from "@/db/schema/templates";
import { traceOf } from "../builds/trace-fault";
import { conditionGrid, type GridCell } from "../conditions/condition-grid";
import { attemptKey, evidenceUrl } from "../evidence/locations";
import { found } from "../refusal";
import { latestReplay, type ReplayView } from "../replays/latest-replay";
import { inScope, type Scope } from "../scope";
import { selectProgress } from "./list-progress";
import { settledReport } from "./settled-report";

// A watching page asks again as records arrive. The report has them all.
const LIVE_RECORDS = 200;

type Records = Pick<Report, "actions" | "decisions" | "controls">;

export interface RunView extends Omit<Run, "sealedTemplate"> {
  gameName: string;
  templateName: string | null;
  /** What goes before a path from the report, to make its address. */
  evidenceUrl: string;
  events: ProgressEvent[];
  /** What the agent has done so far. Null once the report has it, or the run is pruned. */
  records: Records | null;
  replay: ReplayView | null;
  hostName: string | null;
  grid: GridCell[];
  trace: Trace | null;
  /** It is of an upload whose zip is still kept. */
  hasBuild: boolean;
}

export function getRun(scope: Scope, runId: string): Promise<RunView> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ run: runs, devices: games.devices, gameName: games.name, templateName: templates.name })
      .from(runs)
      .innerJoin(games, eq(games.id, runs.gameId))
      .leftJoin(templates, eq(templates.id, runs.templateId))
      .where(eq(runs.id, runId));
    const { run, devices, ...names } = found(rows, "run");
    const { sealedTemplate: _sealed, ...shown } = run;
    const isKept = and(inArray(builds.id, run.buildId ? [run.buildId] : []), isNull(builds.removedAt));
    return {
      ...shown,
      ...names,
      report: await settledReport(tx, run),
      hostName: profileOf(run.host)?.name ?? null,
      grid: await conditionGrid(tx, run, devices),
      trace: await traceOf(tx, run),
      hasBuild: run.buildId !== null && (await tx.$count(builds, isKept)) > 0,
      evidenceUrl: evidenceUrl(attemptKey(run)),
      events: await selectProgress(tx, runId),
      records: run.report || run.prunedAt ? null : await selectRecords(tx, runId),
      replay: await latestReplay(tx, runId),
    };
  });
}

async function selectRecords(tx: Transaction, runId: string): Promise<Records> {
  const actions = await tx
    .select()
    .from(runActions)
    .where(eq(runActions.runId, runId))
    .orderBy(desc(runActions.id))
    .limit(LIVE_RECORDS);
  const decisions = await tx
    .select()
    .from(runDecisions)
    .where(eq(runDecisions.runId, runId))
    .orderBy(desc(runDecisions.id))
    .limit(LIVE_RECORDS);
  const controls = await tx
    .select()
    .from(runControls)
    .where(eq(runControls.runId, runId))
    .orderBy(desc(runControls.confidence), runControls.input);
  return { actions: actions.reverse(), decisions: decisions.reverse(), controls };
}
