import { eq, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { describePatch } from "@/core/healing/patch";
import type { PatchEvent } from "@/core/patches/status";
import { oneLine } from "@/core/text/text";
import type { Transaction } from "@/db/client";
import { patches, type StoredPatch } from "@/db/schema/healing";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import type { Scope } from "../scope";
import { findTemplate } from "../templates/find-template";

export function summaryOf({ patch }: Pick<StoredPatch, "patch">): string {
  return oneLine(describePatch(patch), 250);
}

/** Records a decision and its reason. */
export async function setStatus(
  scope: Scope,
  tx: Transaction,
  { id, history }: StoredPatch,
  { status, reason }: Pick<PatchEvent, "status" | "reason">,
  more: PgUpdateSetSource<typeof patches> = {},
): Promise<StoredPatch> {
  const event = { at: new Date().toISOString(), status, by: scope.actor?.name ?? "Playproof", reason };
  const rows = await tx
    .update(patches)
    .set({ ...more, status, history: [...history, event], decidedAt: sql`clock_timestamp()`, told: [] })
    .where(eq(patches.id, id))
    .returning();
  const patch = found(rows, "patch");
  if (status === "applied" || status === "rejected" || status === "reverted") {
    const { name } = await findTemplate(tx, patch.templateId);
    await recordAudit(
      scope,
      tx,
      `patch.${status}`,
      { id: patch.templateId, name },
      { patch: summaryOf(patch), reason },
    );
  }
  return patch;
}
