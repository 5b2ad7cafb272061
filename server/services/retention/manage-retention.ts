import { eq } from "drizzle-orm";
import type { Retention } from "@/core/workspace/retention";
import type { Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { recordAudit } from "../audit/record-audit";
import { Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { currentWorkspaceRow, lockWorkspaceRow } from "../workspaces/current-workspace";

export async function selectRetention({ platform }: Scope, tx: Transaction): Promise<Retention> {
  const { retentionDays } = await currentWorkspaceRow(tx);
  return { days: retentionDays, limitDays: platform.config.retentionDays ?? null };
}

export function getRetention(scope: Scope): Promise<Retention> {
  return inScope(scope, (tx) => selectRetention(scope, tx));
}

/** Null goes back to the operator's. */
export async function setRetention(scope: Scope, days: number | null, seen?: Seen): Promise<void> {
  const limit = scope.platform.config.retentionDays;
  if (days && limit && days > limit) {
    throw new Refusal("BAD_REQUEST", `This server keeps evidence for at most ${limit} days.`);
  }
  await inScope(scope, async (tx) => {
    const { id, name, retentionDays } = await lockWorkspaceRow(tx);
    refuseStale({ days: retentionDays }, seen, { days });
    await tx.update(workspaces).set({ retentionDays: days }).where(eq(workspaces.id, id));
    await recordAudit(
      scope,
      tx,
      "workspace.retention-changed",
      { id, name },
      { from: retentionDays, to: days },
    );
  });
}
