import { and, eq, gte, inArray, sql } from "drizzle-orm";
import { OPEN_CHANGES, withApproved } from "@/core/changes/changes";
import { games } from "@/db/schema/catalogue";
import { approvedStates, type Change, changes } from "@/db/schema/changes";
import { runs } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { inLockedScope } from "../monitors/lock-monitor";
import { sameCheck } from "../monitors/same-check";
import { found, Refusal } from "../refusal";
import type { Scope } from "../scope";

/** An entry as it was shown. If another run has added to it since, the decision is not about that. */
export interface ShownChange {
  id: string;
  runId?: string;
}

/** A rejected change stays out of the approved state, and open until the game drops it. */
export function decideChanges(
  scope: Scope,
  shown: ShownChange[],
  status: "approved" | "rejected",
): Promise<{ decided: number; outdated: number }> {
  const seenIn = new Map(shown.map(({ id, runId }) => [id, runId]));
  return inLockedScope(scope, async (tx) => {
    const rows = await tx
      .select({ change: changes, id: games.id, name: games.name })
      .from(changes)
      .innerJoin(games, eq(games.id, changes.gameId))
      .where(inArray(changes.id, [...seenIn.keys()]));
    if (rows.length < seenIn.size) throw new Refusal("NOT_FOUND", "There is no such change.");
    const open = rows.filter(
      ({ change }) =>
        OPEN_CHANGES.includes(change.status) && (seenIn.get(change.id) ?? change.runId) === change.runId,
    );
    if (open.length === 0)
      throw new Refusal(
        "CONFLICT",
        "That has been decided, or the game has changed again. Look at it afresh.",
      );
    if (status === "approved") for (const { change } of open) await addToApproved(tx, change);
    await tx
      .update(changes)
      .set({ status, decidedAt: sql`now()`, decidedBy: scope.actor?.name })
      .where(
        inArray(
          changes.id,
          open.map(({ change }) => change.id),
        ),
      );
    await recordAudit(scope, tx, `change.${status}`, open);
    return { decided: open.length, outdated: rows.length - open.length };
  });
}

async function addToApproved(tx: LockedTransaction, change: Change): Promise<void> {
  const own = sameCheck(approvedStates, change);
  const { footprint } = found(await tx.select().from(approvedStates).where(own), "change");
  await tx
    .update(approvedStates)
    .set({ footprint: withApproved(footprint ?? change.footprint, change.footprint), runId: change.runId })
    .where(own);
  const since = sql`(select created_at from runs shown where shown.id = ${change.runId})`;
  await tx
    .update(runs)
    .set({ unapproved: false })
    .where(and(sameCheck(runs, change), eq(runs.unapproved, true), gte(runs.createdAt, since)));
}
