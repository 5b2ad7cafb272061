import { eq, sql } from "drizzle-orm";
import type { Progress, ProgressEvent } from "@/core/evidence/progress";
import type { Transaction } from "@/db/client";
import { runEvents } from "@/db/schema/run-records";
import { runs } from "@/db/schema/runs";
import { storable } from "@/db/storable";
import { attemptKey, evidenceUrl, type RunAttempt } from "../evidence/locations";
import { found } from "../refusal";
import type { Scope } from "../scope";

// Both texts may quote a game, and the event must fit in one database notification.
const MAX_TEXT_LENGTH = 400;

/** Gives progress the run's next number, stores it, and announces it when the transaction commits. */
export async function appendProgress(
  scope: Scope,
  tx: Transaction,
  run: RunAttempt,
  { evidence, ...progress }: Progress,
): Promise<void> {
  const numbered = await tx
    .update(runs)
    .set({ lastSeq: sql`${runs.lastSeq} + 1`, thumbnail: evidence?.screenshot })
    .where(eq(runs.id, run.id))
    .returning({ seq: runs.lastSeq });
  const event = storable<ProgressEvent>({
    ...progress,
    testId: run.id,
    seq: found(numbered, "run").seq,
    timestamp: new Date().toISOString(),
    message: progress.message.slice(0, MAX_TEXT_LENGTH),
    evidence: evidence && {
      screenshotUrl: evidence.screenshot && evidenceUrl(`${attemptKey(run)}/${evidence.screenshot}`),
      action: evidence.action?.slice(0, MAX_TEXT_LENGTH),
    },
  });
  await tx.insert(runEvents).values({ runId: run.id, seq: event.seq, event });
  await scope.platform.bus.signal(tx, { type: "progress", runId: run.id, event });
}
