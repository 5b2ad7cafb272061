import { and, eq } from "drizzle-orm";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import { found, Refusal } from "../refusal";
import { holdEvidence } from "../retention/hold-evidence";
import { inScope, type Scope } from "../scope";
import { auditRun } from "./audit-run";

/** Pins a run as its game's baseline on its device and with its template, in place of any other, or unpins it. */
export function pinRun(scope: Scope, runId: string, pinned: boolean): Promise<void> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({
        gameId: runs.gameId,
        device: runs.device,
        verdict: runs.verdict,
        candidate: runs.candidate,
        fullRunId: runs.fullRunId,
        condition: runs.condition,
        furtherTemplateId: runs.furtherTemplateId,
      })
      .from(runs)
      .where(eq(runs.id, runId));
    const run = found(rows, "run");
    if (pinned) {
      if (run.verdict !== "playable") throw new Refusal("CONFLICT", "Only a playable run can be a baseline.");
      if (run.fullRunId)
        throw new Refusal(
          "CONFLICT",
          "A short proof cannot be a baseline. Pin the full check that it rests on.",
        );
      if (run.condition) throw new Refusal("CONFLICT", "A run under a condition cannot be pinned.");
      if (run.candidate)
        throw new Refusal(
          "CONFLICT",
          "A candidate cannot be a baseline. Merge it, or make its build current.",
        );
      // Two people pinning at once take turns on the game's row.
      await tx.select({ id: games.id }).from(games).where(eq(games.id, run.gameId)).for("no key update");
      await holdEvidence(tx, runId, "a baseline");
      await tx
        .update(runs)
        .set({ pinned: false })
        .where(and(sameCheck(runs, run), eq(runs.pinned, true)));
    }
    await tx.update(runs).set({ pinned }).where(eq(runs.id, runId));
    await auditRun(scope, tx, pinned ? "pinned" : "unpinned", runId);
  });
}
