import { and, eq, inArray, ne } from "drizzle-orm";
import { applyPatch, carriedAnchor } from "@/core/healing/apply";
import { withoutPatch } from "@/core/patches/later-run";
import { INBOX_STATUSES } from "@/core/patches/status";
import type { InteractionStep } from "@/core/template/steps";
import type { Transaction } from "@/db/client";
import { patches, patchVersions } from "@/db/schema/healing";
import type { Scope } from "../scope";
import { latestSteps } from "../templates/find-template";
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

/** After a patch has made a new version: the others keep to their steps, whatever it has called or moved them. */
export async function carryPatches(
  tx: Transaction,
  templateId: string,
  before: InteractionStep[],
  byPatchId: string,
): Promise<void> {
  const after = await latestSteps(tx, templateId);
  const others = await tx
    .select()
    .from(patches)
    .where(and(eq(patches.templateId, templateId), ne(patches.id, byPatchId), ne(patches.status, "stale")));
  for (const { id, patch } of others) {
    const anchor = carriedAnchor(before, after, patch.anchor);
    if (anchor)
      await tx
        .update(patches)
        .set({ patch: { ...patch, anchor } })
        .where(eq(patches.id, id));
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
