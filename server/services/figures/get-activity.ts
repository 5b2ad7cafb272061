import { eq, sql } from "drizzle-orm";
import { games } from "@/db/schema/catalogue";
import { isActiveRun, runs } from "@/db/schema/runs";
import { found } from "../refusal";
import { type RunSummary, summarise, summaryColumns } from "../runs/run-summary";
import { inScope, type Scope } from "../scope";

const SHOWN = 6;

export interface Activity {
  waiting: number;
  running: number;
  /** When the run that has waited longest was queued. */
  waitingSince: string | null;
  playing: (RunSummary & { gameName: string })[];
}

/** The workspace's share of the queue. */
export function getActivity(scope: Scope): Promise<Activity> {
  return inScope(scope, async (tx) => {
    const counts = await tx
      .select({
        waiting: sql<number>`count(*) filter (where status = 'queued')::int`,
        running: sql<number>`count(*) filter (where status = 'running')::int`,
        waitingSince: sql`min(created_at) filter (where status = 'queued')`.mapWith(runs.createdAt),
      })
      .from(runs)
      .where(isActiveRun);
    const playing = await tx
      .select({ run: summaryColumns, gameName: games.name })
      .from(runs)
      .innerJoin(games, eq(games.id, runs.gameId))
      .where(sql`${isActiveRun} and ${runs.status} = 'running'`)
      .orderBy(runs.startedAt)
      .limit(SHOWN);
    return {
      ...found(counts, "workspace"),
      playing: playing.map(({ run, gameName }) => ({ ...summarise(run), gameName })),
    };
  });
}
