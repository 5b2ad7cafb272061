import type { InteractionOutcome, InteractionPlan } from "@/core/engine/plan";
import { framesIn, idle } from "@/core/gesture";
import type { InteractionStep } from "@/core/template/steps";
import { Driver } from "../engine/driver";
import { isInterruption, isSurvivable } from "../interruptions";
import type { GamePage } from "../page/game-page";
import { awaitArrival, MAX_STRETCH } from "../phases/arrival";
import { openPage, type Run } from "../run";
import { Exchanges } from "./exchanges";
import { StepsPrelude } from "./prelude";
import { type Guidance, StepGuide, unguided } from "./step-guide";

/** A template's steps, taken as a player would: on the real clock, with the real server. */
export interface FirstPass {
  page: GamePage;
  outcomes: InteractionOutcome[];
  passed: boolean;
  /** The steps as they came to be taken: patched, and with each fallback settled. */
  taken: InteractionStep[];
  exchanges: Exchanges;
  endedAt: string | null;
}

/** Game seconds for a rehearsal to arrive where the real steps did. */
const MAX_WAITS = 8;

async function placeOf({ tab }: GamePage): Promise<string> {
  return `${(await tab.readScreen()).surfaceKind} ${tab.page.url().replace(/[?#].*/, "")}`;
}

/** The steps up to `play`, and those after it. Null after it if there is no `play`. */
export function aroundPlay(plan: InteractionPlan): [before: InteractionPlan, after: InteractionPlan | null] {
  const at = plan.steps.findIndex(({ op }) => op === "play");
  return at < 0
    ? [plan, null]
    : [
        { ...plan, steps: plan.steps.slice(0, at) },
        { ...plan, steps: plan.steps.slice(at + 1) },
      ];
}

async function settle({ host, journal, limitsMs }: Run, page: GamePage): Promise<void> {
  host.deadline.allow((MAX_STRETCH + 1) * limitsMs.load);
  await awaitArrival(page.tab, journal, performance.now(), limitsMs.load);
}

/** The caller closes the page. A page that hangs or crashes has that in its health, and has not passed. */
export async function takeFirstPass(
  run: Run,
  plan: InteractionPlan,
  thenPlays: boolean,
  guidance: Guidance = unguided(),
): Promise<FirstPass> {
  const page = await openPage(run, "real");
  const driver = new Driver(page, run.epochMs, plan.secrets);
  const guide = new StepGuide(driver, run.journal, guidance);
  const pass: FirstPass = {
    page,
    outcomes: [],
    passed: false,
    taken: guide.taken,
    exchanges: new Exchanges(),
    endedAt: null,
  };
  let isActing = false;
  const stopRecording = await page.tab.answer(pass.exchanges.record(page.tab.page, () => isActing));
  try {
    await page.load();
    await settle(run, page);
    isActing = true;
    const passed = await guide.run(plan.steps, pass.outcomes);
    await page.tab.callAll("allowExits", false);
    // The game itself may only now begin to load.
    if (passed && thenPlays) await settle(run, page);
    run.drawsInWorker = (await page.tab.pulse()).drawsInWorker;
    pass.endedAt = await placeOf(page);
    pass.passed = passed;
  } catch (error) {
    if (!isInterruption(error, "hung", "tab-crashed")) throw error;
  } finally {
    stopRecording();
  }
  return pass;
}

/** From here on, each page of the run starts where the steps end. Tells whether twins can get there. */
export async function rehearse(run: Run, plan: InteractionPlan, first: FirstPass): Promise<boolean> {
  run.host.prelude = new StepsPrelude({ ...plan, steps: first.taken }, first.exchanges, run.epochMs);
  if (first.exchanges.isLive) return false;
  run.journal.doing("Rehearsing the steps for the twins", "thinking");
  const page = await openPage(run, "virtual");
  try {
    await page.load();
    // Steps can pass and still end elsewhere, as when the last one leads on by an answer that was not recorded.
    for (let waits = 0; waits < MAX_WAITS; waits++) {
      if ((await placeOf(page)) === first.endedAt) return true;
      run.host.deadline.allow(run.limitsMs.discovery);
      await page.play(idle(framesIn(1000)));
    }
    return false;
  } catch (error) {
    if (!isSurvivable(error)) throw error;
    return false;
  } finally {
    await page.tab.close();
  }
}
