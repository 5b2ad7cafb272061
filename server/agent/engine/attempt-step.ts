import type { FailureReason, InteractionOutcome } from "@/core/engine/plan";
import type { InteractionStep, Op } from "@/core/template/steps";
import type { Journal } from "../journal/journal";
import { StepError } from "./failure";
import type { StepDriver } from "./step-driver";
import { chooseOption } from "./steps/choose-option";
import { dismiss } from "./steps/dismiss";
import { expectJs } from "./steps/expect-js";
import { expectNumber, expectText } from "./steps/expectations";
import { goTo, press, scroll, typeText, waitForElement } from "./steps/page-steps";
import { clickByText, clickTarget, dragBetween } from "./steps/pointer-steps";
import { setDate } from "./steps/set-date";
import { setNumber } from "./steps/set-number";
import { setValue } from "./steps/set-value";
import { confirm, submit } from "./steps/submit";
import { runWorkflow } from "./steps/workflow";

export const FORM_STEPS: Op[] = ["set_value", "set_number", "set_date", "choose_option"];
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
  driver: StepDriver,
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
      return typeText(driver, step);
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
    case "expect_js":
      return expectJs(driver, step);
    case "workflow":
      return runWorkflow(driver, step, announce);
    // A model is asked once, by the guide, and not again for each twin.
    case "expect_visual":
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

function isOptional({ op, optional }: InteractionStep): boolean {
  return optional ?? op === "dismiss";
}

export function isSkipped(step: InteractionStep, error: StepError | null): boolean {
  const lacksTarget = error?.reason === "not-found" || error?.reason === "timeout";
  return isOptional(step) && (lacksTarget || (step.op === "scroll" && error?.reason === "no-effect"));
}

export function timeoutOf(step: InteractionStep): number {
  return (
    step.timeout_ms ?? (isOptional(step) ? OPTIONAL_TIMEOUT_MS : (TIMEOUTS_MS[step.op] ?? USUAL_TIMEOUT_MS))
  );
}

/** Tries a step until it passes, its retries are spent, or trying again would not be safe. */
export async function attemptStep(
  driver: StepDriver,
  step: InteractionStep,
  outcome: InteractionOutcome,
  journal?: Journal,
): Promise<StepError | null> {
  const budgetMs = timeoutOf(step);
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
