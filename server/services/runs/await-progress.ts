import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import type { ProgressEvent } from "@/core/evidence/progress";
import { isActive, type Run, runs } from "@/db/schema/runs";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { selectProgress } from "./list-progress";

interface News {
  status: Run["status"];
  prunedAt: Run["prunedAt"];
  events: ProgressEvent[];
}

/** A run's events after a number. With none yet, it waits for one, or for the run's end. */
export async function awaitProgress(
  scope: Scope,
  runId: string,
  { afterSeq, waitMs, signal }: { afterSeq: number; waitMs: number; signal: AbortSignal },
): Promise<News> {
  const deadline = Date.now() + waitMs;
  let heard = new AbortController();
  const stopListening = scope.platform.bus.onSignal((news) => {
    if (news.runId === runId) heard.abort();
  });
  try {
    for (;;) {
      // Renewed before each read, so that no news falls between the read and the wait.
      heard = new AbortController();
      const news = await readNews(scope, runId, afterSeq);
      const left = deadline - Date.now();
      if (news.events.length > 0 || !isActive(news.status) || left <= 0 || signal.aborted) return news;
      await sleep(left, undefined, { signal: AbortSignal.any([signal, heard.signal]), ref: false }).catch(
        () => undefined,
      );
    }
  } finally {
    stopListening();
  }
}

function readNews(scope: Scope, runId: string, afterSeq: number): Promise<News> {
  return inScope(scope, async (tx) => {
    // The status first: if it says that the run has ended, the events that follow are all of them.
    const run = found(
      await tx.select({ status: runs.status, prunedAt: runs.prunedAt }).from(runs).where(eq(runs.id, runId)),
      "run",
    );
    return { ...run, events: await selectProgress(tx, runId, afterSeq) };
  });
}
