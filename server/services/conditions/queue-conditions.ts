import { and, eq, isNotNull } from "drizzle-orm";
import { conditionsAfter, deviceUnder, plainDeviceOf, plays } from "@/core/checks/check-plan";
import { isBrowser, VARIANTS, type Variant } from "@/core/checks/variants";
import { applyPatch } from "@/core/healing/apply";
import type { Game } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { templates } from "@/db/schema/templates";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { hasRunUnderWay, sameCheck } from "../monitors/same-check";
import type { JudgedRun } from "../monitors/take-verdict";
import { type Check, queueChecks } from "../runs/start-run";
import type { Scope } from "../scope";
import { findVersion } from "../templates/find-template";
import type { RunTemplate } from "../templates/template-of-run";

/**
 * Follows a plain run with one run for each of its conditions, and for each that waits to be confirmed. A game that
 * nobody can play would only show the same fault under each, so it gets none.
 */
export async function queueConditions(
  scope: Scope,
  tx: LockedTransaction,
  { run, game, isOutdated }: { run: JudgedRun; game: Game; isOutdated: boolean },
): Promise<void> {
  const doubts = isOutdated ? [] : await takeDoubts(tx, run, game);
  if (!plays(run.verdict) || (run.target !== game.target && !run.candidate)) return;
  const isRoutine = run.trigger !== "manual" && run.trigger !== "api";
  const waiting: Variant[] = [];
  // With no worker that has the browser, each round would add a run to those that wait for one.
  for (const condition of isRoutine ? run.conditions.filter(isBrowser) : [])
    if (await hasRunUnderWay(tx, { ...run, condition })) waiting.push(condition);
  const template = await templateAfter(tx, run);
  const checks = VARIANTS.flatMap((condition): Check[] => {
    const confirmsRunId = doubts.find((doubt) => doubt.condition === condition)?.doubtedRunId ?? undefined;
    if (!confirmsRunId && (!run.conditions.includes(condition) || waiting.includes(condition))) return [];
    return [
      {
        game,
        device: deviceUnder(condition, run.device),
        confirmsRunId,
        template,
        under: { condition, plain: run },
      },
    ];
  });
  const confirming = checks.filter(({ confirmsRunId }) => confirmsRunId);
  const others = checks.filter(({ confirmsRunId }) => !confirmsRunId);
  if (confirming.length > 0) await queueChecks(scope, tx, confirming, "confirmation");
  if (others.length > 0) await queueChecks(scope, tx, others, run.confirmsRunId ? "recheck" : run.trigger);
}

/** Undefined for the game's own, as patches have left it. A candidate's patches are not stored, so they go along in a draft. */
async function templateAfter(tx: LockedTransaction, run: JudgedRun): Promise<RunTemplate | undefined> {
  const { sealedTemplate, templateId, templateVersion, projectSecrets } = run;
  if (sealedTemplate) return { sealedTemplate };
  const adopted = run.report?.patches.filter((patch) => patch.proved && patch.adopted) ?? [];
  if (!run.candidate || adopted.length === 0 || !templateId || !templateVersion) return undefined;
  if ((await tx.$count(templates, eq(templates.id, templateId))) === 0) return undefined;
  const { source } = await findVersion(tx, templateId, templateVersion);
  const templateDraft = adopted.reduce((text, patch) => applyPatch(text, patch).source ?? text, source);
  return { templateId, templateDraft, projectSecrets };
}

/** The failures that waited for this plain run. Whatever its verdict, they wait no longer. */
async function takeDoubts(
  tx: LockedTransaction,
  run: JudgedRun,
  game: Game,
): Promise<(typeof gameStates.$inferSelect)[]> {
  const wanted = conditionsAfter(game, run.device);
  if (wanted.length === 0) return [];
  const waiting = await tx
    .select()
    .from(gameStates)
    .where(and(eq(gameStates.gameId, game.id), isNotNull(gameStates.doubtedRunId)));
  const own = waiting.filter((state) => plainDeviceOf(game, state) === run.device);
  for (const state of own)
    await tx.update(gameStates).set({ doubtedRunId: null }).where(sameCheck(gameStates, state));
  return own.filter(({ condition }) => condition && wanted.includes(condition));
}
