import { hasDied } from "@/core/audits/audit";
import { diagnose } from "@/core/audits/judge";
import { auditTour } from "@/core/audits/tour";
import type { PlayEvidence } from "@/core/evidence/evidence";
import { controlId, FRAME_MS, framesIn, type Gesture, pressKey } from "@/core/input/gesture";
import { seededRandom } from "@/core/maths/random";
import { namedControls, namesWheel } from "@/core/screen/vocabulary";
import { wheelTurns } from "../explore/candidates";
import { isInterruption, isSurvivable } from "../interruptions";
import type { Run } from "../run";
import { takeTour } from "../tour/take-tour";
import type { PhasePlan } from "./attempts";
import type { CheckState } from "./check-state";
import { confirmFault } from "./confirmation";
import { playFreely, restartIfOver } from "./free-play";
import { playToGoal } from "./goal";
import { liveHeapBytes, measurePerformance } from "./measure";
import { rests, testResponse } from "./response";
import { explainStop } from "./silent-end";
import type { Sitting } from "./sitting";
import { takeClosingSteps } from "./steps";

const ROUND_MS = 2500;
const PLAY_MS = 20_000;
/** Trials for finding controls beyond those that proved play. */
const MORE_TRIALS = 8;
const USUAL_KEYS = ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown", "Space"];
const MAX_STOPS = 3;

async function findMoreControls(sitting: Sitting, firstLines: string[]): Promise<void> {
  const { player } = sitting;
  const named = player.screen.texts.flatMap(({ text }) => namedControls(text));
  const untried = [...new Set([...USUAL_KEYS, ...named])]
    .map((key) => pressKey(key))
    .filter((gesture) => gesture.input !== "Enter" && !player.map.ledger.get(gesture));
  for (const gesture of player.prober.method === "twin" ? untried.slice(0, MORE_TRIALS) : [])
    await player.attempt(gesture, "Games often use it");
  const lines = [...firstLines, ...player.screen.texts.map(({ text }) => text)];
  if (player.prober.method !== "twin" || !lines.some(namesWheel)) return;
  for (const gesture of wheelTurns(player.screen))
    if (!sitting.controls.some(({ kind }) => kind === "wheel"))
      await player.attempt(gesture, "The screen names it");
}

async function playOn(run: Run, sitting: Sitting, play: PlayEvidence): Promise<void> {
  const { player } = sitting;
  const random = seededRandom(run.seed + play.gameMs);
  for (let round = 1, stops = 0; play.gameMs < PLAY_MS; round++) {
    const startedAt = performance.now();
    const from = sitting.page.history.frames;
    run.journal.doing(`Playing (${Math.round(play.gameMs / 1000)} game seconds so far)`);
    const controls = sitting.controls.filter((gesture) => player.isWorthMaking(gesture));
    await playFreely(player, controls, framesIn(ROUND_MS), random);
    if (round % 3 === 0) await player.screenshot("Playing");
    const { loop, fatalError, contextLost } = await sitting.feelPulse();
    const restarted = !fatalError && (await restartIfOver(player));
    play.restarts += Number(restarted);
    play.gameMs += Math.round(Math.max(framesIn(ROUND_MS), sitting.page.history.frames - from) * FRAME_MS);
    play.wallMs += Math.round(performance.now() - startedAt);
    if (restarted || (loop !== "stopped" && !fatalError) || contextLost) continue;
    if (++stops === MAX_STOPS) break;
    play.responsive = await testResponse(sitting, play, false);
    if (!play.responsive) return;
    play.responsive = null;
  }
  const names = sitting.controls.map(({ input }) => input).join(", ");
  run.journal.action(
    `Play for ${Math.round(play.gameMs / 1000)} game seconds`,
    `With ${names}`,
    `${play.restarts} restarts`,
  );
  play.responsive = await testResponse(sitting, play, true);
}

async function movesAlone({ player, page }: Sitting): Promise<boolean> {
  await player.wait(framesIn(500));
  const before = page.fingerprint;
  await player.wait(framesIn(1000));
  return before === null || before !== page.fingerprint;
}

/** Gives each control of the baseline that has not shown itself a few more chances, between others. */
async function retryMissing(sitting: Sitting, expected: Gesture[]): Promise<void> {
  const { player } = sitting;
  for (const gesture of expected) {
    for (let tries = 0; tries < 2 && !player.map.ledger.get(gesture); tries++) {
      const others = sitting.controls.filter((control) => controlId(control) !== controlId(gesture));
      await playFreely(player, others, framesIn(400), seededRandom(tries));
      await player.attempt(gesture, "It worked in the baseline");
    }
  }
}

/** Tells whether the tour has met a fault that stops play. One that kills the page is also sought in the twins, which can tell why. */
async function tourIfWanted(run: Run, state: CheckState, sitting: Sitting): Promise<boolean> {
  const { evidence, tourPlan } = state;
  if (!tourPlan || !sitting.page.isVirtual) return false;
  const { tour, clip } = await run.host.deadline.aside(() =>
    takeTour(run, evidence, sitting.session(), tourPlan),
  );
  evidence.tour = tour;
  state.clip = clip;
  return auditTour(evidence) !== null && !hasDied(tour.health);
}

type Strategy = "as found" | "one page";

/** Plays with the controls found, and ends once more play would not change the verdict. */
export function explorationPhase(
  run: Run,
  state: CheckState,
  sitting: Sitting,
  expected: Gesture[],
): PhasePlan<Strategy> {
  const { evidence } = state;
  const play: PlayEvidence = { gameMs: 0, wallMs: 0, restarts: 0, responsive: null, movesAlone: true };
  const isQuick = evidence.depth === "quick";
  if (!isQuick) sitting.play = play;
  return {
    name: "exploration",
    opening: "Playing with the controls found",
    first: "as found",
    async attempt(strategy) {
      if (isQuick) return sitting.lookLast().then(() => null);
      try {
        if (strategy === "one page") await sitting.separate();
        else {
          if (!state.previous) await findMoreControls(sitting, evidence.load?.screen?.lines ?? []);
          await retryMissing(sitting, expected);
          if (sitting.player.prober.method === "twin")
            sitting.checkpoints.push(await sitting.checkpoint("In play"));
          play.movesAlone = await movesAlone(sitting);
          play.rests = !play.movesAlone && (await rests(sitting));
          if (await tourIfWanted(run, state, sitting)) return sitting.lookLast().then(() => null);
        }
        const heapBefore = await liveHeapBytes(sitting.page.tab);
        await playOn(run, sitting, play);
        await sitting.lookLast();
        if (play.responsive) evidence.performance = await measurePerformance(sitting.page.tab, heapBefore);
      } catch (error) {
        if (!isSurvivable(error)) throw error;
        if (error.code === "not-repeatable")
          return { strategy: "one page", because: "The twins have drifted apart." };
        // A page that died has given its answer.
        play.isUnclear = play.responsive === null && !isInterruption(error, "hung", "tab-crashed");
        await sitting.lookLast();
      }
      return null;
    },
    async end() {
      evidence.session = sitting.session();
      const { picture } = evidence.session;
      if (diagnose(evidence)?.finding.code === "frozen") await explainStop(run, state, sitting);
      const diagnosis = diagnose(evidence);
      if (diagnosis?.verdict === "broken") await confirmFault(run, state, diagnosis);
      if (diagnosis) return { status: "failed", message: diagnosis.finding.message, picture };
      if (state.plan && evidence.template && (await playToGoal(run, state, sitting)))
        await takeClosingSteps(run, sitting, state.plan, evidence.template, state.guidance);
      const failed = diagnose(evidence)?.finding;
      if (failed) return { status: "failed", message: failed.message, picture: failed.evidence[0] };
      run.journal.decide(
        "Stop playing",
        isQuick
          ? "A quick check ends at proof of play."
          : "No fault has shown, so more play would not change the verdict.",
        evidence.session.search.confidence,
      );
      return {
        status: "completed",
        message: isQuick
          ? "Stopped at proof of play"
          : `Played ${Math.round(play.gameMs / 1000) + (evidence.tour?.coverage.gameSeconds ?? 0)} game seconds`,
        picture,
      };
    },
  };
}
