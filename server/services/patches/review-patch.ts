import { canApprove, INBOX_STATUSES } from "@/core/patches/status";
import type { Transaction } from "@/db/client";
import type { StoredPatch } from "@/db/schema/healing";
import { Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { putIn, takeOut } from "./change-template";
import { lockPatch } from "./lock-patch";
import { isWaiting, recheck } from "./recheck";
import { setStatus } from "./set-status";

export async function approvePatch(scope: Scope, patchId: string, reason?: string): Promise<void> {
  const { status, history } = await inScope(scope, async (tx) => {
    const patch = await lockPatch(tx, patchId);
    if (!patch.proved)
      throw new Refusal("CONFLICT", "No run has proved this patch. If it is right, edit the template.");
    if (!canApprove(patch)) throw cannotBe("approved", patch);
    return putIn(scope, tx, patch, reason || "Approved in review.");
  });
  // Outside the transaction, so that the patch stays marked.
  if (status === "stale") throw new Refusal("CONFLICT", `This patch is stale. ${history.at(-1)?.reason}`);
}

export function rejectPatch(scope: Scope, patchId: string, reason?: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const patch = await lockPatch(tx, patchId);
    if (!INBOX_STATUSES.includes(patch.status)) throw cannotBe("rejected", patch);
    await turnDown(scope, tx, patch, reason || "Rejected in review.");
  });
}

/** Its games are checked again, to get the verdict that they have without it. */
export async function turnDown(
  scope: Scope,
  tx: Transaction,
  patch: StoredPatch,
  reason: string,
): Promise<void> {
  await setStatus(scope, tx, patch, { status: "rejected", reason });
  await recheck(scope, tx, patch, isWaiting);
}

export function revertAppliedPatch(scope: Scope, patchId: string, reason?: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const patch = await lockPatch(tx, patchId);
    if (patch.status !== "applied") throw cannotBe("reverted", patch);
    await takeOut(scope, tx, patch, reason || "Reverted in review.");
  });
}

function cannotBe(done: string, { status }: StoredPatch): Refusal {
  return new Refusal("CONFLICT", `This patch is ${status}, so it cannot be ${done}.`);
}
