import { and, desc, eq, gte, isNotNull, isNull, lt, ne, type SQL, sql } from "drizzle-orm";
import type { BrowserName } from "@/core/checks/browsers";
import type { Device, Verdict } from "@/core/evidence/report";
import { games } from "@/db/schema/catalogue";
import { isMainRun, runs, speaksForGame } from "@/db/schema/runs";
import { inBrowser } from "../conditions/in-browser";
import { type GameFilter, isAmong, ofListedGames } from "../games/game-filter";
import { olderThan, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";
import { type RunSummary, summarise, summaryColumns } from "./run-summary";

const PAGE_SIZE = 25;

export interface RunFilter extends GameFilter {
  verdict?: Verdict;
  device?: Device;
  browser?: BrowserName;
  /** A finding's code. */
  finding?: string;
  /** A note's code. */
  note?: string;
  flaky?: boolean;
  /** Only those in the dashboard's figures: plain checks that have a verdict. */
  counted?: boolean;
  /** Only those that could tell. */
  conclusive?: boolean;
  /** Queued at or after `from`, and before `to`. */
  from?: string;
  to?: string;
  cursor?: string | null;
  limit?: number;
}

export interface RunPage {
  runs: (RunSummary & { gameName: string; confirmations: RunSummary[] })[];
  nextCursor: string | null;
}

function runsMatching(filter: RunFilter): SQL | undefined {
  const { verdict, device, finding, note, flaky, counted, conclusive, from, to, cursor } = filter;
  return and(
    isNull(runs.confirmsRunId),
    verdict && eq(runs.verdict, verdict),
    device && eq(runs.device, device),
    inBrowser(runs.condition, filter.browser),
    // The first part lets the planner use `runs_with_findings`.
    finding ? and(sql`finding_codes <> '{}'`, sql`${finding} = any(${runs.findingCodes})`) : undefined,
    note ? and(sql`note_codes <> '{}'`, sql`${note} = any(${runs.noteCodes})`) : undefined,
    flaky ? sql`${runs.flaky}` : undefined,
    counted ? and(isMainRun, speaksForGame, isNotNull(runs.verdict)) : undefined,
    conclusive ? ne(runs.verdict, "inconclusive") : undefined,
    from ? gte(runs.createdAt, from) : undefined,
    to ? lt(runs.createdAt, to) : undefined,
    olderThan(runs, cursor),
  );
}

/** Newest first. A confirming run is listed under the run that it was made for. */
export function listRuns(scope: Scope, { limit = PAGE_SIZE, ...filter }: RunFilter): Promise<RunPage> {
  return inScope(scope, async (tx) => {
    const ofGames = await ofListedGames(scope, tx, runs.gameId, filter);
    const newestFirst = [desc(runs.createdAt), desc(runs.id)];
    // Ids alone, so that an index can pass over runs without reading them.
    const chosen = tx
      .select({ id: runs.id })
      .from(runs)
      .where(and(ofGames, runsMatching(filter)))
      .orderBy(...newestFirst)
      .limit(limit + 1);
    const rows = await tx
      .select({ run: summaryColumns, gameName: games.name, position: positionOf(runs) })
      .from(runs)
      .innerJoin(games, eq(games.id, runs.gameId))
      .where(sql`${runs.id} = any(array${chosen})`)
      .orderBy(...newestFirst);
    const { items, nextCursor } = pageOf(
      rows.map(({ position, ...row }) => ({ row, position })),
      limit,
    );
    const page = new Map<string | null, RunPage["runs"][number]>(
      items.map(({ run, gameName }) => [run.id, { ...summarise(run), gameName, confirmations: [] }]),
    );
    const confirming = await tx
      .select(summaryColumns)
      .from(runs)
      .where(
        isAmong(
          runs.confirmsRunId,
          items.map(({ run }) => run.id),
        ),
      )
      .orderBy(runs.createdAt);
    for (const run of confirming) page.get(run.confirmsRunId)?.confirmations.push(summarise(run));
    return { runs: [...page.values()], nextCursor };
  });
}
