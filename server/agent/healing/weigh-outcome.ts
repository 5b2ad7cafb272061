import { rounded, UNSURE } from "@/core/healing/match";
import { compareOutcome } from "@/core/healing/outcome";
import { retargetsStep, type TriedPatch } from "@/core/healing/proof";
import type { InteractionStep } from "@/core/template/steps";
import { FORM_STEPS } from "../engine/attempt-step";
import { changesAlone } from "../engine/effect";
import { StepError } from "../engine/failure";
import type { Trouble } from "./proposal";
import type { Try } from "./step-taker";

const OUTCOME_MS = 3000;
/** The share of a patch's doubt that goes when it leads to the screen that its step led to before. */
const OUTCOME_WEIGHT = 0.35;
const ELSEWHERE = "It does not lead to the screen that the step led to on the last passing run.";

/** Any field leads to the same screen, whatever it now stands for. */
function retargetsClick(patch: TriedPatch, step: InteractionStep): boolean {
  return retargetsStep(patch) && !FORM_STEPS.includes(step.op);
}

/** A dead button would pass too, if nothing after it is looked at and the page never keeps still. */
export async function isUnwitnessed(
  patch: TriedPatch,
  { driver, step }: Trouble,
  witnesses: InteractionStep[],
): Promise<boolean> {
  if (!retargetsClick(patch, step) || witnesses.length > 0) return false;
  return ("verify" in step && step.verify === false) || changesAlone(driver);
}

/**
 * Later steps may pass whatever this one clicked, so where it leads is compared too. One that leads elsewhere
 * fails, unless a later step has yet to find something there: the next screen may have been rebuilt as well.
 */
export async function weighOutcome(
  patch: TriedPatch,
  { driver, step, last }: Trouble,
  result: Try,
  witnesses: InteractionStep[],
): Promise<Try> {
  const { before } = result;
  if (!retargetsClick(patch, step) || !last || !before) return result;
  driver.allow(OUTCOME_MS);
  const found = await driver.until(({ nodes }) => {
    const outcome = compareOutcome(last, before, nodes);
    return outcome !== "other" && outcome;
  });
  if (found === "same") {
    patch.confidence = rounded(patch.confidence + OUTCOME_WEIGHT * (1 - patch.confidence));
    patch.evidence.details.push("It leads to the same screen as the step did on the last passing run.");
  }
  if (found) return result;
  patch.confidence = Math.min(UNSURE, patch.confidence);
  patch.evidence.details.push(ELSEWHERE);
  if (witnesses.some((witness) => !("absent" in witness && witness.absent))) return result;
  return { ...result, error: new StepError("no-effect", ELSEWHERE) };
}
