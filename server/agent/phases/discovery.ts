import { diagnose } from "@/core/audits/judge";
import { ENOUGH_CONFIDENCE } from "@/core/map/ledger";
import { crowding } from "../crowding";
import { type Interruption, isInterruption, isSurvivable } from "../interruptions";
import { mayOpenSockets } from "../network/server-line";
import type { Run } from "../run";
import type { PhasePlan, Retry } from "./attempts";
import type { CheckState } from "./check-state";
import { confirmFault } from "./confirmation";
import { guideIn } from "./guided-entry";
import { searchForPlay } from "./search";
import { explainStop } from "./silent-end";
import { OPENING, type Setup, Sitting } from "./sitting";
import { takeOpeningSteps } from "./steps";

/** Faults that are told by a search which found nothing, and which a cleverer player might disprove. */
const DEAD_ENDS = /^(cannot-start|input-dead)$/;

const SETUPS = {
  "the last run's route": "twins",
  twins: "twins",
  "one page, statistically": "one page",
  "the real clock": "real clock",
  "the steps' own page": "real clock",
  "the real clock, with the game's server": "real clock",
} satisfies Record<string, Setup>;
type Strategy = keyof typeof SETUPS;

async function sitDown(run: Run, state: CheckState, strategy: Strategy): Promise<Sitting> {
  const { previous, inputSchema } = state;
  const known = strategy === "the last run's route" ? previous : null;
  await state.sitting?.close();
  if (strategy === "the steps' own page" && state.stepsPage) {
    state.sitting = Sitting.at(run, state.stepsPage, { inputSchema, remembered: [] });
    await state.sitting.noteEarlyWords();
    return state.sitting;
  }
  const isLive = strategy === "the real clock, with the game's server";
  const remembered = known?.controls.map(({ gesture }) => gesture) ?? [];
  const sitting = await Sitting.open(
    run,
    SETUPS[strategy],
    { inputSchema, remembered },
    isLive ? "second look" : "copy",
  );
  state.sitting = sitting;
  run.journal.doing(
    known ? "Following the last run's route" : "Starting the game again, to test it",
    "thinking",
  );
  if (known) sitting.player.map.add({ type: "route", route: known.route });
  await sitting.begin(known?.route.timeline ?? OPENING);
  if (SETUPS[strategy] === "twins")
    sitting.checkpoints.push(await sitting.checkpoint(known ? "Start of play" : "First screen"));
  return sitting;
}

/** Gives what interrupted the search, if anything did. */
async function search(run: Run, state: CheckState, strategy: Strategy): Promise<Interruption | null> {
  try {
    const sitting = await sitDown(run, state, strategy);
    await searchForPlay(sitting, { knownWay: strategy === "the last run's route" });
    return null;
  } catch (error) {
    if (!isSurvivable(error)) throw error;
    return error;
  }
}

async function seek(run: Run, state: CheckState, strategy: Strategy): Promise<Retry<Strategy> | null> {
  const interruption = await search(run, state, strategy);
  const { sitting, evidence } = state;
  if (!sitting) throw interruption;
  if (!sitting.proof) await sitting.lookLast();
  evidence.session = sitting.session();
  const isLastRoute = strategy === "the last run's route";
  const withServer: Retry<Strategy> = {
    strategy: "the real clock, with the game's server",
    because: "The game talks to its server on a socket, which no recording can go on with.",
  };
  if (interruption?.code === "needs-socket") return withServer;
  if (!sitting.proof && !isLastRoute && diagnose(evidence)?.finding.code === "frozen")
    await explainStop(run, state, sitting);
  if (state.sitting?.proof) {
    const wayIn = isLastRoute && state.earlierVision?.wayIn;
    if (wayIn) evidence.vision = Object.assign(evidence.vision ?? { model: null, failures: [] }, { wayIn });
    return null;
  }
  const because = interruption?.message ?? "That way did not lead to play.";
  if (isLastRoute && interruption?.code !== "not-repeatable") return { strategy: "twins", because };

  const diagnosis = diagnose(evidence);
  const lacksSocket = run.host.writes.recording.socketVisits > 0 || sitting.awaited?.isSocket;
  const isCutOff = lacksSocket && !sitting.page.tab.line.isLive && mayOpenSockets(run.host.writes);
  if (isCutOff && (!diagnosis || diagnosis.finding.code === "needs-server")) return withServer;
  const isUnsure = diagnosis
    ? DEAD_ENDS.test(diagnosis.finding.code)
    : !interruption || isInterruption(interruption, "budget-spent", "time-is-up");
  if (isUnsure && !state.wasGuided) {
    state.wasGuided = true;
    if (await guideIn(run, state, SETUPS[strategy])) return null;
  }
  if (diagnosis?.verdict === "broken") await confirmFault(run, state, diagnosis);
  if (diagnosis || evidence.session.search.exhausted || SETUPS[strategy] === "real clock") return null;
  if (interruption?.code === "not-repeatable" && SETUPS[strategy] === "twins")
    return { strategy: "one page, statistically", because };
  // A game that has answered on our clock is not held up by it.
  const hasAnswered = SETUPS[strategy] === "twins" && evidence.session.search.effects > 0;
  return hasAnswered ? null : { strategy: "the real clock", because };
}

/** Gets past whatever stands before play, and proves that input drives it. */
export function discoveryPhase(run: Run, state: CheckState): PhasePlan<Strategy> {
  const { plan, evidence } = state;
  let stepsToTake = plan;
  return {
    name: "discovery",
    opening: plan ? "Following the template" : "Looking for the way in",
    // Twins get their files from the store, at once.
    first: run.host.network
      ? "the real clock"
      : state.previous?.method === "twin"
        ? "the last run's route"
        : "twins",
    async attempt(strategy) {
      if (stepsToTake && evidence.template) {
        if (!(await takeOpeningSteps(run, state, stepsToTake, evidence.template))) return null;
        stepsToTake = null;
        run.host.deadline.allow(run.limitsMs.discovery * crowding());
      }
      return seek(run, state, state.stepsPage ? "the steps' own page" : strategy);
    },
    end() {
      if (stepsToTake) {
        const fault = diagnose(evidence)?.finding;
        const picture = evidence.template?.steps.findLast(({ after }) => after)?.after;
        return {
          status: fault ? "failed" : "completed",
          message: fault?.message ?? "The template's steps passed",
          picture,
        };
      }
      const { proof } = state.sitting ?? {};
      const { session } = state.evidence;
      if (proof) {
        run.journal.decide(
          state.wasGuided && evidence.vision?.wayIn
            ? "A model's moves led into play, and measurement proved it"
            : "Heuristics are enough; no further layer is needed",
          proof.reasoning,
          proof.confidence,
        );
        return {
          status: "completed",
          message: "Input drives the game",
          picture: session?.controls[0]?.evidence[1],
        };
      }
      run.journal.decide(
        run.advisor ? "No layer has proved play" : "The next layer is needed",
        `Heuristics gave a confidence of ${ENOUGH_CONFIDENCE} or less${run.advisor ? "" : ", and no vision model is configured"}.`,
        session?.search.confidence ?? 0,
      );
      const message = diagnose(state.evidence)?.finding.message ?? "No way into play was found.";
      return { status: "failed", message, picture: session?.picture };
    },
  };
}
