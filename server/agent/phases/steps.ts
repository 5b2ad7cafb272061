import { auditStepsEnd } from "@/core/audits/no-play";
import type { InteractionOutcome, InteractionPlan } from "@/core/engine/plan";
import type { TemplateEvidence } from "@/core/evidence/evidence";
import { framesIn, withShortPauses } from "@/core/input/gesture";
import { notRun } from "../engine/run-steps";
import { StepDriver } from "../engine/step-driver";
import { isSurvivable } from "../interruptions";
import type { GamePage } from "../page/game-page";
import { openPage, type Run } from "../run";
import { aroundPlay, openVisit, rehearse, takeFirstPass } from "../template/first-pass";
import { type Guidance, StepGuide } from "../template/step-guide";
import type { CheckState } from "./check-state";
import type { Sitting } from "./sitting";

/** Not counting one more for a patch that only hindsight could suggest. */
const MAX_PASSES = 2;
const LONGEST_PAUSE_MS = 9000;

function record(template: TemplateEvidence, outcomes: InteractionOutcome[]): void {
  template.steps.splice(0, outcomes.length, ...outcomes);
}

/** A step may have failed only because a write was withheld. */
async function awaitedBy({ tab }: GamePage, outcomes: InteractionOutcome[]): Promise<string | undefined> {
  if (!outcomes.at(-1)?.failure) return undefined;
  const awaited = tab.line.awaited(await tab.pulse());
  return awaited?.held || tab.line.recordedSockets ? awaited?.endpoint : undefined;
}

export function untriedTemplate(plan: InteractionPlan, source: TemplateEvidence["source"]): TemplateEvidence {
  return { source, steps: plan.steps.map(notRun), passes: 0, health: null };
}

/**
 * Takes the steps that stand before play. A failure is tried once more in a fresh context, unless the
 * steps have sent something to the server. Tells whether play comes next.
 */
export async function takeOpeningSteps(
  run: Run,
  state: CheckState,
  plan: InteractionPlan,
  template: TemplateEvidence,
): Promise<boolean> {
  const [before, after] = aroundPlay(plan);
  if (before.steps.length === 0) return true;
  for (;;) {
    state.guidance.healer?.beginPass(template.passes >= MAX_PASSES);
    const visit = state.visit ?? (await openVisit(run, "second look", true));
    state.visit = null;
    const pass = await takeFirstPass(run, visit, before, after !== null, state.guidance);
    template.steps = plan.steps.map(notRun);
    template.passes++;
    template.health = pass.page.tab.log.health;
    template.awaited = await awaitedBy(pass.page, pass.outcomes);
    template.end = pass.end;
    record(template, pass.outcomes);
    const plays = pass.passed && after !== null;
    if (plays && !(await rehearse(run, before, pass))) {
      run.journal.decide(
        "Play on the page that the steps opened",
        "The steps cannot be taken again without the server, so there are no twins.",
      );
      state.stepsPage = pass.page;
      return true;
    }
    await pass.page.tab.close();
    const passes = MAX_PASSES + Number(state.guidance.healer?.hasAfterthought ?? false);
    const fault = auditStepsEnd(state.evidence);
    if (
      (pass.passed && fault?.verdict !== "broken") ||
      template.passes >= passes ||
      (pass.hasSent && !plan.repeatable)
    )
      return plays;
    run.journal.decide(
      "Try again: a fresh browser context",
      pass.outcomes.at(-1)?.failure?.message ?? fault?.finding.message ?? "The page stopped answering.",
    );
  }
}

/** Takes the steps after `play` where play ended. Only the real clock can fail one. */
export async function takeClosingSteps(
  run: Run,
  sitting: Sitting,
  plan: InteractionPlan,
  template: TemplateEvidence,
  guidance: Guidance,
): Promise<void> {
  const steps = aroundPlay(plan)[1]?.steps ?? [];
  const played = template.steps.slice(0, template.steps.length - steps.length);
  const takeOn = async (page: GamePage): Promise<InteractionOutcome[]> => {
    const outcomes = [...played];
    // After a goal, a step may fail only because the model stopped short.
    const healer = page.isVirtual || played.at(-1)?.opinion ? undefined : guidance.healer;
    const driver = new StepDriver(page, run.epochMs);
    const guide = new StepGuide(driver, run.journal, { ...guidance, healer });
    await page.tab.line.gate.whileOpen(() => guide.run(steps, outcomes));
    template.awaited = await awaitedBy(page, outcomes);
    return outcomes;
  };
  if (steps.length === 0) return;
  const first = await takeOn(sitting.page);
  if (!first.at(-1)?.failure || !sitting.page.isVirtual) return record(template, first);

  run.journal.decide("Confirm on the real clock", first.at(-1)?.failure?.message ?? "");
  const page = await openPage(run, "real");
  try {
    run.host.deadline.allow(run.limitsMs.exploration);
    await page.load();
    await page.play(withShortPauses(sitting.failureTimeline, framesIn(LONGEST_PAUSE_MS)));
    record(template, await takeOn(page));
  } catch (error) {
    // The steps then stay untried, and the verdict says so.
    if (!isSurvivable(error)) throw error;
  } finally {
    await page.tab.close();
  }
}
