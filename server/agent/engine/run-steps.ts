import type { InteractionOutcome } from "@/core/engine/plan";
import { statusOf } from "@/core/model/opinion";
import { describeStep } from "@/core/template/describe";
import type { InteractionStep } from "@/core/template/steps";
import type { Journal } from "../journal/journal";
import { attemptStep, FORM_STEPS, isSkipped } from "./attempt-step";
import type { StepError } from "./failure";
import type { StepDriver } from "./step-driver";

/** Gives null if the step got through. It may mark the outcome as healed. */
export type TakeStep = (step: InteractionStep, outcome: InteractionOutcome) => Promise<StepError | null>;

export function notRun(step: InteractionStep, index: number): InteractionOutcome {
  const description = describeStep(step);
  return {
    index,
    op: step.op,
    status: "skipped",
    description,
    attempts: 0,
    durationMs: 0,
    before: null,
    after: null,
    failure: null,
  };
}

/**
 * Runs steps in order, and adds an outcome for each that it reaches. Tells whether all got through.
 * With a journal, each is announced and has pictures from before and after.
 */
export async function runSteps(
  driver: StepDriver,
  steps: InteractionStep[],
  outcomes: InteractionOutcome[],
  journal?: Journal,
  take: TakeStep = (step, outcome) => attemptStep(driver, step, outcome, journal),
): Promise<boolean> {
  const look = async (label?: string): Promise<string | null> => {
    if (!journal) return null;
    const picture = await driver.page.picture();
    journal.show(picture);
    return label ? journal.addFrame(picture, label) : journal.album.save(picture);
  };
  let before = await look();
  for (const step of steps) {
    const startedAt = performance.now();
    const outcome = { ...notRun(step, outcomes.length), before };
    const error = await take(step, outcome);
    if (step.op !== "wait" && step.op !== "screenshot") driver.followsFormStep = FORM_STEPS.includes(step.op);
    const skipped = isSkipped(step, error);
    outcome.durationMs = Math.round(performance.now() - startedAt);
    outcome.after = await look(outcome.description);
    if (outcome.opinion) outcome.status = statusOf(outcome.opinion);
    else if (outcome.status !== "healed") outcome.status = skipped ? "skipped" : error ? "failed" : "passed";
    if (error && !skipped) outcome.failure = error.failure(outcome.after);
    outcomes.push(outcome);
    journal?.action(
      outcome.description,
      `Step ${outcome.index + 1} of the template`,
      outcome.failure?.message ??
        outcome.opinion?.reason ??
        (skipped ? "Skipped" : outcome.status === "healed" ? "Healed" : "Passed"),
    );
    if (outcome.failure) return false;
    before = outcome.after;
  }
  return true;
}
