import { and, eq, gt, lte, type SQL, sql } from "drizzle-orm";
import { plays } from "@/core/checks/check-plan";
import type { LaterOutcome } from "@/core/patches/figures";
import { type Bearing, bearingOn, roundsToBlame, withoutPatch } from "@/core/patches/later-run";
import { oneLine } from "@/core/text/text";
import { DAY, iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { type PatchGame, patches, patchGames, type StoredPatch } from "@/db/schema/healing";
import { isActiveRun, runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import { found } from "../refusal";
import { queueChecks } from "../runs/start-run";
import type { Scope } from "../scope";
import { findVersion, latestVersion } from "../templates/find-template";
import { announcePatches } from "./announce-patches";
import { NO_FAILURES, takeOut } from "./change-template";
import { lacksAnotherPatch } from "./lacks-patch";
import { findPatch } from "./lock-patch";
import { recheck } from "./recheck";
import type { Ending } from "./take-patches";
import { type Tally, tallyLaterRun } from "./tally-later-run";

const FOLLOWED_MS = 30 * DAY;

/** Counts a run for or against each patch in the version that it took, and looks into those that it may have failed by. */
export async function followPatches(scope: Scope, tx: Transaction, ending: Ending): Promise<void> {
  const { run, report, templateId, now } = ending;
  const version = run.templateVersion ?? 1;
  const applied = await tx
    .select()
    .from(patches)
    .where(
      and(
        eq(patches.templateId, templateId),
        eq(patches.status, "applied"),
        lte(patches.appliedVersion, version),
        gt(patches.appliedAt, iso(now - FOLLOWED_MS)),
      ),
    );
  if (applied.length === 0) return;
  const { source } = await findVersion(tx, templateId, version);
  const tallies: Tally[] = [];
  for (const stored of applied) {
    const place = withoutPatch(source, stored.patch);
    const bearing = place ? bearingOn(stored.patch, place.index, report) : "silent";
    if (bearing === "silent") continue;
    const outcome = await follow(scope, tx, ending, stored, bearing);
    if (outcome) tallies.push({ stored, outcome });
  }
  await tallyLaterRun(tx, tallies, now);
}

/** The end of a run that was made without a patch. If it passed, the game is checked with the patch once more. */
export async function followControl(
  scope: Scope,
  tx: Transaction,
  { run, report }: Ending,
  patchId: string,
): Promise<void> {
  const stored = await findPatch(tx, patchId);
  if (stored.status !== "applied" || report.verdict === "inconclusive") return;
  const passed = { rounds: sql`${patchGames.rounds} + 1`, passedWithoutAt: sql`clock_timestamp()` };
  await tx
    .update(patchGames)
    .set(plays(report.verdict) ? passed : { cleared: true })
    .where(ofCheck(stored, run));
  if (plays(report.verdict)) await recheck(scope, tx, stored, sameCheck(patchGames, run));
}

function ofCheck({ id }: StoredPatch, run: Ending["run"]): SQL | undefined {
  return and(eq(patchGames.patchId, id), sameCheck(patchGames, run));
}

/** Resolves to what the run counts as for this patch, if anything. */
async function follow(
  scope: Scope,
  tx: Transaction,
  ending: Ending,
  stored: StoredPatch,
  bearing: Bearing,
): Promise<LaterOutcome | undefined> {
  const { run, game } = ending;
  const own = ofCheck(stored, run);
  const check = { patchId: stored.id, gameId: game.id, device: run.device };
  await tx.insert(patchGames).values(check).onConflictDoNothing();
  const watch = found(await tx.select().from(patchGames).where(own), "game");
  if (bearing === "held") {
    await tx
      .update(patchGames)
      .set({ ...NO_FAILURES, hasPassed: true })
      .where(own);
    return watch.needed ? "successes" : undefined;
  }
  // A game that stays broken for a week has shown one thing about the patch, not a hundred.
  const counts =
    watch.needed &&
    !watch.counted &&
    bearing !== "failed-later" &&
    !(await lacksAnotherPatch(tx, ending, stored));
  if (counts) await tx.update(patchGames).set({ counted: true }).where(own);
  const isBlamed =
    bearing !== "healed-again" && !watch.cleared && (await lookInto(scope, tx, ending, stored, watch));
  return counts || (isBlamed && !watch.counted) ? "failures" : undefined;
}

/** A failure alone cannot tell a bad patch from a broken game. Runs without the patch and with it, in turn, can. Resolves to whether it was reverted. */
async function lookInto(
  scope: Scope,
  tx: Transaction,
  ending: Ending,
  stored: StoredPatch,
  watch: PatchGame,
): Promise<boolean> {
  const { run, game, templateId } = ending;
  const without = withoutPatch((await latestVersion(tx, templateId)).source, stored.patch);
  if (!without) return false;
  if (watch.passedWithoutAt && run.createdAt < watch.passedWithoutAt) {
    // The game may have been mended since this run began.
    await recheck(scope, tx, stored, sameCheck(patchGames, run));
    return false;
  }
  if (watch.rounds >= roundsToBlame(watch.hasPassed)) {
    const reason = `${oneLine(game.name, 80)} passed without it and then failed with it, ${watch.rounds} times running.`;
    await announcePatches(tx, ending, "patch.reverted", [await takeOut(scope, tx, stored, reason)]);
    return true;
  }
  // When a whole catalogue fails, one game at a time is tried. One that has passed without the patch goes on.
  const others = watch.rounds > 0 ? sameCheck(runs, run) : undefined;
  if ((await tx.$count(runs, and(isActiveRun, eq(runs.withoutPatchId, stored.id), others))) > 0) return false;
  await tx.update(patchGames).set({ passedWithoutAt: null }).where(ofCheck(stored, run));
  const template = {
    templateId,
    templateDraft: without.source,
    projectSecrets: run.projectSecrets,
    withoutPatchId: stored.id,
    furtherTemplateId: run.furtherTemplateId,
    furtherTemplateName: run.furtherTemplateName,
  };
  // A shallower run could pass for not reaching the fault, and the patch would be blamed.
  const { device, depth, budgetSeconds } = run;
  await queueChecks(scope, tx, [{ game, device, template, depth, budgetSeconds }], "trial");
  return false;
}
