import { desc, eq, inArray, sql } from "drizzle-orm";
import { forSharing } from "@/core/healing/apply";
import { patchKey, type ReportedPatch } from "@/core/healing/patch";
import { presentKey } from "@/core/patches/present-key";
import { awaitsReview, isFurther, REFUSED_STATUSES, STATUS_AFTER } from "@/core/patches/status";
import type { Transaction } from "@/db/client";
import { patches, patchGames, type StoredPatch } from "@/db/schema/healing";
import { runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import { found } from "../refusal";
import type { Scope } from "../scope";
import { findTemplate, latestSteps } from "../templates/find-template";
import { announcePatches } from "./announce-patches";
import { putIn } from "./change-template";
import { type Fit, fitPatch } from "./fit-patch";
import { recheck } from "./recheck";
import { setStatus } from "./set-status";
import type { Ending } from "./take-patches";

/** Stores a run's patches, and carries out the agent's decisions. The caller holds the template's lock. */
export async function recordPatches(scope: Scope, tx: Transaction, ending: Ending): Promise<void> {
  const { run, report } = ending;
  const { version } = await findTemplate(tx, ending.templateId);
  const patchIds: string[] = [];
  for (const reported of report.patches) {
    // What an earlier build needs must not be forced on the present one.
    const safe = (ending.isOutdated && forSharing(reported)) || reported;
    patchIds.push(await recordPatch(scope, tx, ending, safe));
  }
  await tx.update(runs).set({ patchIds }).where(eq(runs.id, run.id));
  const stored = await tx
    .select()
    .from(patches)
    .where(inArray(patches.id, patchIds))
    .orderBy(patches.createdAt);
  await announcePatches(tx, ending, "patch.proposed", stored);
  await announcePatches(tx, ending, "patch.blocked", stored);

  // The review came while this run was under way, so nobody else will check the game again.
  const overtaken = stored.find(
    ({ status, decidedAt }) =>
      version !== run.templateVersion || (status === "rejected" && decidedAt > run.createdAt),
  );
  if (overtaken && awaitsReview(report) && stored.every(({ status }) => status !== "pending"))
    await recheck(scope, tx, overtaken, sameCheck(patchGames, run));
}

async function recordPatch(
  scope: Scope,
  tx: Transaction,
  { run, templateId }: Ending,
  { decision, adopted: _, risk, proved, ...patch }: ReportedPatch,
): Promise<string> {
  const { id: runId, attempt, gameId, device } = run;
  const key = patchKey(patch);
  const baseVersion = run.templateVersion ?? 1;
  const proposal = { templateId, key, patch, risk, proved, runId, attempt, gameId, device, baseVersion };
  const fit = await fitPatch(tx, proposal);
  const values = { ...proposal, diff: fit.diff ?? [] };
  const status = STATUS_AFTER[decision.action];
  const earlier = await findRepeated(tx, proposal, fit);
  const isLonger = (patch.change.timeout_ms ?? 0) > (earlier?.patch.change.timeout_ms ?? 0);
  const goesFurther = !earlier || (!isSettled(earlier) && isFurther(status, earlier.status));
  // A pull request shows one change, which must stay the one that its merge adopts.
  const takesOver = goesFurther || (earlier.status === "pending" && proved && isLonger && !earlier.pull);
  const rows = earlier
    ? await tx
        .update(patches)
        .set({ ...(takesOver && values), proposals: sql`${patches.proposals} + 1` })
        .where(eq(patches.id, earlier.id))
        .returning()
    : await tx
        .insert(patches)
        .values({ ...values, status })
        .returning();
  const stored = found(rows, "patch");
  await tx
    .insert(patchGames)
    .values({ patchId: stored.id, gameId, device, runId, needed: proved })
    .onConflictDoUpdate({
      target: [patchGames.workspaceId, patchGames.patchId, patchGames.gameId, patchGames.device],
      set: { runId, ...(proved && { needed: true }) },
    });
  if (!goesFurther) return stored.id;
  if (status === "applied") await putIn(scope, tx, stored, decision.reason);
  else if (fit.stale && status !== "discarded")
    await setStatus(scope, tx, stored, { status: "stale", reason: fit.stale });
  else await setStatus(scope, tx, stored, { status, reason: decision.reason });
  return stored.id;
}

function isSettled({ status }: StoredPatch): boolean {
  return status === "applied" || status === "stale" || REFUSED_STATUSES.includes(status);
}

/** The patch that this one repeats. An applied or stale one is not repeated by one that would change the template now. */
async function findRepeated(
  tx: Transaction,
  { templateId, key, patch }: Pick<StoredPatch, "templateId" | "key" | "patch">,
  fit: Fit,
): Promise<StoredPatch | undefined> {
  const all = await tx
    .select()
    .from(patches)
    .where(eq(patches.templateId, templateId))
    .orderBy(desc(patches.createdAt));
  const steps = await latestSteps(tx, templateId);
  const alike = all.filter(
    (one) => one.key === key || presentKey(steps, one.patch) === presentKey(steps, patch),
  );
  const isPast = ({ status }: StoredPatch): boolean => status === "applied" || status === "stale";
  const applied = alike.find(({ status }) => status === "applied");
  const present = alike.find((one) => !isPast(one));
  return fit.stale ? (applied ?? present ?? alike[0]) : present;
}
