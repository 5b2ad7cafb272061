import { and, desc, eq, getTableColumns } from "drizzle-orm";
import type { Trace } from "@/core/builds/trace";
import type { BrowserName } from "@/core/checks/browsers";
import { browserOf } from "@/core/checks/variants";
import type { Verdict } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { type Run, runs } from "@/db/schema/runs";
import { traceOf } from "../builds/trace-fault";
import { type ConditionRun, selectConditionRuns } from "../conditions/condition-runs";
import { inBrowser } from "../conditions/in-browser";
import { ofListedGames } from "../games/game-filter";
import { olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { workspaceUrl } from "../workspaces/current-workspace";
import { settledReport } from "./settled-report";

type Linked<Row> = Row & { pageUrl: string; browser: BrowserName };

/** A run as the REST API gives it. */
export function readRun(
  scope: Scope,
  runId: string,
): Promise<Linked<Run> & { conditionRuns: Linked<ConditionRun>[]; trace: Trace | null }> {
  return inScope(scope, async (tx) => {
    const run = found(await tx.select().from(runs).where(eq(runs.id, runId)), "run");
    const link = await linker(scope, tx);
    const conditionRuns = (await selectConditionRuns(tx, runId)).map(link);
    return {
      ...link(run),
      report: await settledReport(tx, run),
      conditionRuns,
      trace: await traceOf(tx, run),
    };
  });
}

/** Newest first, without their reports. */
export function pageRuns(
  scope: Scope,
  {
    gameId,
    verdict,
    browser,
    limit,
    cursor,
  }: PageRequest & { gameId?: string; verdict?: Verdict; browser?: BrowserName },
): Promise<Page<Linked<Omit<Run, "report">>>> {
  const { report: _report, ...columns } = getTableColumns(runs);
  return inScope(scope, async (tx) => {
    const wanted = [
      await ofListedGames(scope, tx, runs.gameId, { gameId }),
      verdict && eq(runs.verdict, verdict),
    ];
    const rows = await tx
      .select({ row: columns, position: positionOf(runs) })
      .from(runs)
      .where(and(...wanted, inBrowser(runs.condition, browser), olderThan(runs, cursor)))
      .orderBy(desc(runs.createdAt), desc(runs.id))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit);
    return { items: items.map(await linker(scope, tx)), nextCursor };
  });
}

async function linker(
  scope: Scope,
  tx: Transaction,
): Promise<<Row extends Pick<Run, "id" | "condition">>(run: Row) => Linked<Row>> {
  const pages = await workspaceUrl(scope, tx);
  return (run) => ({
    ...run,
    browser: browserOf(run.condition),
    pageUrl: `${pages}/runs/${run.id}`,
  });
}
