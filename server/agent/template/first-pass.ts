import type { InteractionOutcome, InteractionPlan } from "@/core/engine/plan";
import type { StepsEnd } from "@/core/evidence/evidence";
import { framesIn, idle } from "@/core/input/gesture";
import type { InteractionStep } from "@/core/template/steps";
import { StepDriver } from "../engine/step-driver";
import { isInterruption, isSurvivable } from "../interruptions";
import type { Role } from "../network/write-gate";
import type { GamePage } from "../page/game-page";
import { HealthLog } from "../page/health-log";
import { awaitArrival, MAX_STRETCH } from "../phases/arrival";
import { openPage, type Run } from "../run";
import { StepsPrelude } from "./prelude";
import { RecordedReads } from "./recorded-reads";
import { type Guidance, StepGuide, unguided } from "./step-guide";
import { watchStepsEnd } from "./steps-end";

/** A template's steps, taken as a player would: on the real clock, with the real server. */
export interface FirstPass extends OpenVisit {
  outcomes: InteractionOutcome[];
  passed: boolean;
  /** The steps as they came to be taken: patched, and with each fallback settled. */
  taken: InteractionStep[];
  /** The steps sent something that may have changed the server. */
  hasSent: boolean;
  /** They did so on a socket, whose talk no other page can go on with. */
  isLive: boolean;
  endedAt: string | null;
  /** Only where no play follows. */
  end?: StepsEnd;
}

/** A page on the real clock whose server hears it. */
export interface OpenVisit {
  page: GamePage;
  reads: RecordedReads;
}

/** Game seconds for a rehearsal to arrive where the real steps did. */
const MAX_WAITS = 8;

async function placeOf({ tab }: GamePage): Promise<string> {
  return `${(await tab.readScreen()).surfaceKind} ${tab.page.url.replace(/[?#].*/, "")}`;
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

/** The page is not yet loaded. */
export async function openVisit(
  run: Run,
  role: Role,
  hasSteps: boolean,
  log = new HealthLog(),
): Promise<OpenVisit> {
  const page = await openPage(run, "real", log, role);
  const reads = new RecordedReads();
  if (hasSteps) reads.record(page.tab.page);
  page.tab.line.gate.passes = "all";
  return { page, reads };
}

/** The caller closes the page. A page that hangs or crashes has that in its health, and has not passed. */
export async function takeFirstPass(
  run: Run,
  { page, reads }: OpenVisit,
  plan: InteractionPlan,
  thenPlays: boolean,
  guidance: Guidance = unguided(),
): Promise<FirstPass> {
  const { gate, sockets } = page.tab.line;
  const driver = new StepDriver(page, run.epochMs);
  const guide = new StepGuide(driver, run.journal, guidance);
  const pass: FirstPass = {
    page,
    outcomes: [],
    passed: false,
    taken: guide.taken,
    reads,
    hasSent: false,
    isLive: false,
    endedAt: null,
  };
  let before: { requests: number; messages: number } | undefined;
  try {
    if (page.tab.page.url === "about:blank") {
      await page.load();
      await settle(run, page);
    }
    before = { requests: gate.sentCount, messages: sockets?.sends ?? 0 };
    gate.cause = "step";
    const passed = await guide.run(plan.steps, pass.outcomes);
    gate.passes = "all but records";
    await page.tab.callAll("setTakingSteps", false);
    // The game itself may only now begin to load.
    if (passed && thenPlays) await settle(run, page);
    if (passed && !thenPlays) {
      pass.end = await watchStepsEnd(run, page);
      await guide.settleLastOutcome();
    }
    run.drawsInWorker = (await page.tab.pulse()).drawsInWorker;
    pass.endedAt = await placeOf(page);
    pass.passed = passed;
  } catch (error) {
    if (!isInterruption(error, "hung", "tab-crashed")) throw error;
  } finally {
    reads.stop();
    pass.isLive = before !== undefined && (sockets?.sends ?? 0) > before.messages;
    pass.hasSent = pass.isLive || (before !== undefined && gate.sentCount > before.requests);
    gate.cause = "visit";
    gate.passes = "nothing";
  }
  return pass;
}

/** From here on, each page of the run starts where the steps end. Tells whether twins can get there. */
export async function rehearse(run: Run, plan: InteractionPlan, first: FirstPass): Promise<boolean> {
  run.host.prelude = new StepsPrelude({ ...plan, steps: first.taken }, first, run.epochMs);
  if (first.isLive) return false;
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
