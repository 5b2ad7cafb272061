import type { AgentEvent } from "@/core/evidence/progress";
import type { Transaction } from "@/db/client";
import { runActions, runControls, runDecisions } from "@/db/schema/run-records";
import { runs } from "@/db/schema/runs";
import { storable } from "@/db/storable";
import type { RunAttempt } from "../evidence/locations";
import { inScope, type Scope } from "../scope";
import { appendProgress } from "./append-progress";
import { heldBy } from "./claim-run";

export type StoredEvent = Exclude<AgentEvent, { type: "picture" }>;

/** Stores events in order. False, with nothing stored, when the attempt no longer holds the run. */
export function recordEvents(scope: Scope, run: RunAttempt, events: StoredEvent[]): Promise<boolean> {
  return inScope(scope, async (tx) => {
    const [held] = await tx.select({ id: runs.id }).from(runs).where(heldBy(run)).for("no key update");
    if (!held) return false;
    for (const event of storable(events)) await record(scope, tx, run, event);
    if (events.some((event) => event.type !== "progress")) {
      await scope.platform.bus.signal(tx, { type: "changed", runId: run.id });
    }
    return true;
  });
}

function record(scope: Scope, tx: Transaction, run: RunAttempt, event: StoredEvent): Promise<unknown> {
  const runId = run.id;
  switch (event.type) {
    case "progress":
      return appendProgress(scope, tx, run, event.progress);
    case "action":
      return tx
        .insert(runActions)
        .values({ ...event.action, runId, elapsedMs: Math.round(event.action.elapsedMs) });
    case "decision":
      return tx
        .insert(runDecisions)
        .values({ ...event.decision, runId, elapsedMs: Math.round(event.decision.elapsedMs) });
    case "control":
      return tx
        .insert(runControls)
        .values({ ...event.control, runId })
        .onConflictDoUpdate({
          target: [runControls.workspaceId, runControls.runId, runControls.kind, runControls.input],
          set: { confidence: event.control.confidence, evidence: event.control.evidence },
        });
  }
}
