import { type FailureReason, hintFor, type InteractionOutcome } from "@/core/engine/plan";
import { describeStep } from "@/core/template/describe";
import type { InteractionStep, Op } from "@/core/template/steps";
import type { Journal } from "../journal/journal";
import type { Driver } from "./driver";
import { StepError } from "./failure";
import { chooseOption } from "./steps/choose-option";
import { dismiss } from "./steps/dismiss";
import { expectNumber, expectText } from "./steps/expectations";
import { goTo, press, scroll, waitForElement } from "./steps/page-steps";
import { clickByText, clickTarget, dragBetween } from "./steps/pointer-steps";
import { setDate } from "./steps/set-date";
import { setNumber } from "./steps/set-number";
import { setValue } from "./steps/set-value";
import { confirm, submit } from "./steps/submit";
import { runWorkflow } from "./steps/workflow";

const FORM_STEPS: Op[] = ["set_value", "set_number", "set_date", "choose_option"];
const TIMEOUTS_MS: Partial<Record<Op, number>> = {
  set_number: 20_000,
  set_date: 45_000,
  choose_option: 20_000,
  goto: 30_000,
  workflow: 90_000,
};
const USUAL_TIMEOUT_MS = 10_000;
const OPTIONAL_TIMEOUT_MS = 3000;
/** Nothing was pressed when a step fails for these, so it can be tried again whatever it does. */
const UNTOUCHED: FailureReason[] = ["not-found", "covered", "disabled"];
/** Our own work around a step's budget, on a slow machine. Past it the run ends as our failure, not the game's. */
const OVERHEAD = { factor: 4, ms: 30_000 };

function perform(
  driver: Driver,
  step: InteractionStep,
  announce: (operation: string) => void,
): Promise<unknown> {
  switch (step.op) {
    case "goto":
      return goTo(driver, step);
    case "click_by_text":
      return clickByText(driver, step);
    case "click":
      return clickTarget(driver, step);
    case "dismiss":
      return dismiss(driver, step);
    case "drag":
      return dragBetween(driver, step);
    case "press":
      return press(driver, step);
    case "type":
      return driver.type(step.text);
    case "scroll":
      return scroll(driver, step);
    case "wait":
      return driver.wait(step.ms);
    case "wait_for_element":
      return waitForElement(driver, step);
    case "set_value":
      return setValue(driver, step);
    case "set_number":
      return setNumber(driver, step);
    case "set_date":
      return setDate(driver, step);
    case "choose_option":
      return chooseOption(driver, step);
    case "submit":
      return submit(driver, step);
    case "confirm":
      return confirm(driver, step);
    case "expect_text":
      return expectText(driver, step);
    case "expect_number":
      return expectNumber(driver, step);
    case "workflow":
      return runWorkflow(driver, step, announce);
    case "screenshot":
    case "play":
      return Promise.resolve();
  }
}

/** Setting a field twice leaves it set. A second click or submit could do its work twice. */
function mayRetry({ op }: InteractionStep, { reason }: StepError): boolean {
  if (op === "workflow" || reason === "invalid-step" || reason === "ambiguous") return false;
  return (
    FORM_STEPS.includes(op) ||
    op.startsWith("expect") ||
    op === "wait_for_element" ||
    UNTOUCHED.includes(reason)
  );
}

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

/** Tries a step until it passes, its retries are spent, or trying again would not be safe. */
async function attempt(
  driver: Driver,
  step: InteractionStep,
  outcome: InteractionOutcome,
  journal?: Journal,
): Promise<StepError | null> {
  const budgetMs =
    step.timeout_ms ?? (step.optional ? OPTIONAL_TIMEOUT_MS : (TIMEOUTS_MS[step.op] ?? USUAL_TIMEOUT_MS));
  const heldMs = step.op === "wait" ? step.ms : step.op === "press" ? (step.hold_ms ?? 0) : 0;
  const announce = (operation: string): void => journal?.doing(`Step ${outcome.index + 1}: ${operation}`);
  let first: StepError | undefined;
  for (;;) {
    outcome.attempts++;
    driver.allow(budgetMs);
    driver.page.tab.host.deadline.allow((budgetMs + heldMs) * OVERHEAD.factor + OVERHEAD.ms);
    announce(outcome.description);
    try {
      const results = await perform(driver, step, announce);
      if (step.op === "workflow") outcome.results = results as string[];
      return null;
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      // Without being asked, a step is tried again only if it failed early, as when its target moved.
      const retries = step.retries ?? Number(driver.leftMs > 0.8 * budgetMs);
      // A later try starts from what the first one left, so the first says more.
      first ??= error;
      if (!mayRetry(step, error)) return error;
      if (outcome.attempts > retries) return first;
      await driver.wait(250 * outcome.attempts);
    }
  }
}

/**
 * Runs steps in order, and adds an outcome for each that it reaches. Tells whether all got through.
 * With a journal, each is announced and has pictures from before and after.
 */
export async function runSteps(
  driver: Driver,
  steps: InteractionStep[],
  outcomes: InteractionOutcome[],
  journal?: Journal,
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
    const error = await attempt(driver, step, outcome, journal);
    if (step.op !== "wait" && step.op !== "screenshot") driver.followsFormStep = FORM_STEPS.includes(step.op);
    const isSkipped =
      step.optional === true && (error?.reason === "not-found" || error?.reason === "timeout");
    outcome.durationMs = Math.round(performance.now() - startedAt);
    outcome.after = await look(outcome.description);
    outcome.status = isSkipped ? "skipped" : error ? "failed" : "passed";
    if (error && !isSkipped) {
      const { reason, message, candidates } = error;
      outcome.failure = {
        reason,
        message,
        candidates,
        hint: hintFor(reason, candidates),
        screenshot: outcome.after,
      };
    }
    outcomes.push(outcome);
    journal?.action(
      outcome.description,
      `Step ${outcome.index + 1} of the template`,
      outcome.failure?.message ?? (isSkipped ? "Skipped" : "Passed"),
    );
    if (outcome.failure) return false;
    before = outcome.after;
  }
  return true;
}
