import { and, desc, eq, isNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Replay, replays } from "@/db/schema/runs";
import { evidenceUrl, replayKey } from "../evidence/locations";

export interface ReplayView extends Replay {
  /** What goes before a path from the result, to make its address. */
  evidenceUrl: string;
}

export async function latestReplay(tx: Transaction, runId: string): Promise<ReplayView | null> {
  const [replay] = await tx
    .select()
    .from(replays)
    .where(and(eq(replays.runId, runId), isNull(replays.buildId)))
    .orderBy(desc(replays.createdAt))
    .limit(1);
  return replay ? { ...replay, evidenceUrl: evidenceUrl(replayKey(replay)) } : null;
}
