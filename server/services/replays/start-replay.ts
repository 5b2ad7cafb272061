import { eq } from "drizzle-orm";
import { browserOf } from "@/core/checks/variants";
import { isActive, replays, runs } from "@/db/schema/runs";
import { found, Refusal } from "../refusal";
import { holdEvidence } from "../retention/hold-evidence";
import { auditRun } from "../runs/audit-run";
import { inScope, type Scope } from "../scope";
import { latestReplay } from "./latest-replay";

/** Queues a replay of a run, unless one is already under way. */
export function startReplay(scope: Scope, runId: string): Promise<{ replayId: string }> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ status: runs.status, condition: runs.condition, fullRunId: runs.fullRunId })
      .from(runs)
      .where(eq(runs.id, runId))
      .for("no key update");
    const { status, condition, fullRunId } = found(rows, "run");
    if (status !== "completed") {
      throw new Refusal("CONFLICT", "Only a run that has a report can be replayed.");
    }
    if (fullRunId)
      throw new Refusal(
        "CONFLICT",
        "A short proof has nothing to replay. Replay the full check that it rests on.",
      );
    await holdEvidence(tx, runId, "replayed");
    const latest = await latestReplay(tx, runId);
    if (latest && isActive(latest.status)) return { replayId: latest.id };
    const { id } = found(await tx.insert(replays).values({ runId }).returning(), "replay");
    await scope.platform.queue.add(tx, {
      kind: "replay",
      workspaceId: scope.workspaceId,
      id,
      browser: browserOf(condition),
    });
    await auditRun(scope, tx, "replayed", runId);
    await scope.platform.bus.signal(tx, { type: "changed", runId });
    return { replayId: id };
  });
}
