import { eq, gt, or, sql } from "drizzle-orm";
import { revertPatch } from "@/core/healing/apply";
import type { Transaction } from "@/db/client";
import { patchGames, patchVersions, type StoredPatch } from "@/db/schema/healing";
import { templates } from "@/db/schema/templates";
import { found, Refusal } from "../refusal";
import type { Scope } from "../scope";
import { addVersion } from "../templates/add-version";
import { latestSteps, latestVersion } from "../templates/find-template";
import { fitPatch } from "./fit-patch";
import { carryPatches, rebasePatches } from "./rebase-patches";
import { isWaiting, recheck } from "./recheck";
import { setStatus } from "./set-status";

// The caller holds the template's lock.

export const NO_FAILURES = { counted: false, cleared: false, rounds: 0, passedWithoutAt: null };

/** Makes a new version with the patch, or marks the patch stale. Either way its waiting games are checked again. */
export async function putIn(
  scope: Scope,
  tx: Transaction,
  stored: StoredPatch,
  reason: string,
): Promise<StoredPatch> {
  const { patch, source, diff, stale } = await fitPatch(tx, stored);
  if (source === undefined) {
    const marked = await setStatus(scope, tx, stored, { status: "stale", reason: stale });
    await recheck(scope, tx, stored, isWaiting);
    return marked;
  }
  const appliedVersion = await saveVersion(scope, tx, stored, source, { action: "applied", reason });
  const applied = await setStatus(
    scope,
    tx,
    stored,
    { status: "applied", reason },
    { patch, diff, appliedVersion, appliedAt: sql`clock_timestamp()`, automatic: !scope.actor },
  );
  await tx.update(patchGames).set(NO_FAILURES).where(eq(patchGames.patchId, stored.id));
  // The games of a patch that had been refused are broken by now, and wait for nothing.
  const wasRefused = stored.status === "rejected" || stored.status === "reverted";
  await recheck(scope, tx, stored, wasRefused ? eq(patchGames.needed, true) : isWaiting);
  await rebasePatches(scope, tx, stored.templateId);
  return applied;
}

/** Makes a new version without the patch. The games that needed it, and those that it broke, are checked again. */
export async function takeOut(
  scope: Scope,
  tx: Transaction,
  stored: StoredPatch,
  reason: string,
): Promise<StoredPatch> {
  const latest = await latestVersion(tx, stored.templateId);
  const { source, stale } = revertPatch(latest.source, stored.patch);
  if (source === undefined)
    throw new Refusal("CONFLICT", `This patch cannot be taken out. ${stale} Edit the template instead.`);
  if (source !== latest.source) await saveVersion(scope, tx, stored, source, { action: "reverted", reason });
  const reverted = await setStatus(scope, tx, stored, { status: "reverted", reason });
  const { needed, hasPassed, rounds } = patchGames;
  await recheck(scope, tx, stored, or(eq(needed, true), eq(hasPassed, false), gt(rounds, 0)));
  await rebasePatches(scope, tx, stored.templateId);
  return reverted;
}

async function saveVersion(
  scope: Scope,
  tx: Transaction,
  stored: StoredPatch,
  source: string,
  { action, reason }: { action: "applied" | "reverted"; reason: string },
): Promise<number> {
  const before = await latestSteps(tx, stored.templateId);
  const rows = await tx
    .update(templates)
    .set({ version: sql`${templates.version} + 1` })
    .where(eq(templates.id, stored.templateId))
    .returning();
  const template = found(rows, "template");
  await addVersion(scope, tx, template, { source, note: reason });
  await tx.insert(patchVersions).values({ patchId: stored.id, version: template.version, action });
  await carryPatches(tx, stored.templateId, before, stored.id);
  return template.version;
}
