import { withValues } from "@/core/template/script";
import type { InteractionStep } from "@/core/template/steps";
import type { ApiResult } from "../../driver/driver";
import { StepError } from "../failure";
import type { StepDriver } from "../step-driver";

const PROMISE = "promise";

/** Anything truthy becomes `true`, since a game's objects seldom fit in JSON. So only a falsy value is ever reported. */
function asTest(code: string): string {
  return `((value) => (value instanceof Promise ? "${PROMISE}" : value && true))((${code}\n))`;
}

/** One answer for each frame in which it did not throw. */
async function evaluate(
  driver: StepDriver,
  code: string,
  hasSecret: boolean,
): Promise<ApiResult<"evaluate">[]> {
  const { tab } = driver.page;
  if (!hasSecret) return tab.callAll("evaluate", code);
  // A frame can read what is evaluated in it, and an ad's frame must not learn a secret.
  const own = (await tab.answer(tab.frames.all())).filter(
    ({ origin }) => origin === tab.host.ownOrigin.origin,
  );
  const answers = await tab.answer(Promise.all(own.map((frame) => tab.frames.call(frame, "evaluate", code))));
  return answers.filter((answer) => answer !== null);
}

export async function expectJs(
  driver: StepDriver,
  { expression, values = {} }: InteractionStep<"expect_js">,
): Promise<void> {
  const code = asTest(withValues(expression, values));
  const hasSecret = [expression, ...Object.values(values)].some((text) => driver.isSecret(text));
  for (; ; await driver.wait()) {
    const results = (await evaluate(driver, code, hasSecret)).map((answer) => answer?.value);
    if (results.includes(true)) return;
    if (results.includes(PROMISE))
      throw new StepError("invalid-step", `${expression} gives a promise, and no value to test.`);
    if (driver.leftMs > 0) continue;
    if (results.length === 0)
      throw new StepError("not-found", `${expression} throws an error in every frame.`);
    // A frame that is not the game's gives undefined, which says the least.
    const value = results.find((result) => result !== "undefined") ?? "undefined";
    throw new StepError("untrue", `${expression} is ${value === "" ? "an empty string" : value}.`);
  }
}
