import { and, eq, inArray } from "drizzle-orm";
import { applyPatch } from "@/core/healing/apply";
import { withoutPatch } from "@/core/patches/later-run";
import { INBOX_STATUSES } from "@/core/patches/status";
import type { Transaction } from "@/db/client";
import { patches, patchVersions } from "@/db/schema/healing";
import type { Scope } from "../scope";
import { fitPatch } from "./fit-patch";
import { isWaiting, recheck } from "./recheck";
import { setStatus } from "./set-status";

/** After a new version: the waiting patches that no longer fit are stale, and their games are checked again. */
export async function rebasePatches(scope: Scope, tx: Transaction, templateId: string): Promise<void> {
  const waiting = await tx
    .select()
    .from(patches)
    .where(and(eq(patches.templateId, templateId), inArray(patches.status, INBOX_STATUSES)));
  for (const patch of waiting) {
    const { stale } = await fitPatch(tx, patch);
    if (!stale) continue;
    await setStatus(scope, tx, patch, { status: "stale", reason: stale });
    await recheck(scope, tx, patch, isWaiting);
  }
}

/** A patch that a person's edit or rollback takes out is reverted, or autopilot would only put it back. */
export async function noteRemovedPatches(
  scope: Scope,
  tx: Transaction,
  templateId: string,
  { before, after, version }: { before: string; after: string; version: number },
): Promise<void> {
  const applied = await tx
    .select()
    .from(patches)
    .where(and(eq(patches.templateId, templateId), eq(patches.status, "applied")));
  for (const stored of applied) {
    if (!withoutPatch(before, stored.patch) || withoutPatch(after, stored.patch)) continue;
    // A step that was rewritten, or given a longer wait still, has not been put back as it was.
    if ((applyPatch(after, stored.patch).source ?? after) === after) continue;
    await setStatus(scope, tx, stored, { status: "reverted", reason: `Version ${version} took it out.` });
    await tx.insert(patchVersions).values({ patchId: stored.id, version, action: "reverted" });
  }
}
