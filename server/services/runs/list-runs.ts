import { and, desc, eq, sql } from "drizzle-orm";
import type { Verdict } from "@/core/report";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { inScope, type Scope } from "../scope";
import { type RunSummary, summarise, summaryColumns } from "./run-summary";

const PAGE_SIZE = 25;

interface RunFilter {
  gameId?: string;
  verdict?: Verdict;
  /** The id of the last run on the page before. */
  cursor?: string | null;
}

export interface RunPage {
  runs: (RunSummary & { gameName: string })[];
  nextCursor: string | null;
}

/** Newest first. */
export function listRuns(scope: Scope, { gameId, verdict, cursor }: RunFilter): Promise<RunPage> {
  return inScope(scope, async (tx) => {
    const older = sql`(${runs.createdAt}, ${runs.id}) < (select created_at, id from runs last where last.id = ${cursor})`;
    const rows = await tx
      .select({ run: summaryColumns, gameName: games.name })
      .from(runs)
      .innerJoin(games, eq(games.id, runs.gameId))
      .where(
        and(
          gameId ? eq(runs.gameId, gameId) : undefined,
          verdict ? eq(runs.verdict, verdict) : undefined,
          cursor ? older : undefined,
        ),
      )
      .orderBy(desc(runs.createdAt), desc(runs.id))
      .limit(PAGE_SIZE + 1);
    const page = rows.slice(0, PAGE_SIZE).map(({ run, gameName }) => ({ ...summarise(run), gameName }));
    return { runs: page, nextCursor: rows.length > PAGE_SIZE ? (page.at(-1)?.id ?? null) : null };
  });
}
