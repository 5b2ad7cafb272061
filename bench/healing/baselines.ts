import { distance } from "fastest-levenshtein";
import type { InteractionOutcome } from "@/core/engine/plan";
import { isUsable, nameOf } from "@/core/engine/snapshot";
import { normalise } from "@/core/engine/text-match";
import type { InteractionStep } from "@/core/template/steps";
import { aimedAt, targetOf } from "@/core/template/target";
import { runSteps } from "@/server/agent/engine/run-steps";
import { StepDriver } from "@/server/agent/engine/step-driver";
import { withRun } from "@/server/agent/run";
import { openVisit, takeFirstPass } from "@/server/agent/template/first-pass";
import type { Baselines, Ending } from "./results";
import type { Showing } from "./stage";
import type { Subject } from "./subject";
import { usedTarget } from "./truth";

const MAX_REPAIRS = 3;
const BUTTON = /^(button|link|tab|menuitem|clickable|canvas)$/;
const FIELD = /^(textbox|spinbutton|slider|combobox|radiogroup|listbox)$/;

/** The step, aimed at the usable control whose name is the fewest edits from the text that it once had. */
async function aimedAtNearest(
  driver: StepDriver,
  step: InteractionStep,
  was: string,
): Promise<InteractionStep | null> {
  const target = targetOf(step);
  if (!target) return null;
  const wanted = normalise(target.kind === "text" ? target.value : was);
  const roles = target.mode === "input" || target.mode === "select" ? FIELD : BUTTON;
  const away = (name: string): number =>
    distance(normalise(name), wanted) / Math.max(name.length, wanted.length);
  const [nearest] = (await driver.snapshot()).nodes
    .filter((node) => isUsable(node) && roles.test(node.aria_role) && nameOf(node))
    .map(nameOf)
    .sort((a, b) => away(a) - away(b));
  return nearest ? aimedAt(step, "text", nearest) : null;
}

async function passesByNearest(driver: StepDriver, left: InteractionStep[], was: string): Promise<boolean> {
  let steps = left;
  for (let repairs = 0; repairs < MAX_REPAIRS; repairs++) {
    const repaired = steps[0] && (await aimedAtNearest(driver, steps[0], was));
    if (!repaired) return false;
    const outcomes: InteractionOutcome[] = [];
    if (await runSteps(driver, [repaired, ...steps.slice(1)], outcomes)) return true;
    if (outcomes.length === 1) return false;
    steps = steps.slice(outcomes.length - 1);
  }
  return false;
}

/** Takes the steps as written. Where one fails, nearest text carries on in the same page. */
export function tryBaselines(
  { host, visits }: Showing,
  subject: Subject,
  steps: InteractionStep[],
): Promise<Baselines> {
  const conditions = { device: "desktop", seed: 1, epochMs: Date.now(), drawsInWorker: false } as const;
  const ending = (passed: boolean): Ending =>
    passed ? (usedTarget(visits, subject) ? "right" : "wrong") : "failed";
  return withRun({ ...host, files: { write: async () => undefined } }, conditions, async (run) => {
    const { page, passed, outcomes } = await takeFirstPass(
      run,
      await openVisit(run, "visit", true),
      { steps, secrets: [], repeatable: false },
      false,
    );
    if (passed) return { exact: ending(true), nearest: ending(true), failure: null };
    const driver = new StepDriver(page, run.epochMs);
    const nearest = ending(
      await passesByNearest(driver, steps.slice(outcomes.length - 1), subject.control.text),
    );
    return { exact: "failed", nearest, failure: outcomes.at(-1)?.failure?.message ?? "The page hung." };
  });
}
