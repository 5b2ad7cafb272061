import type { Move } from "@/core/guided/actions";
import { ENOUGH_CONFIDENCE } from "@/core/map/ledger";
import { crowding } from "../crowding";
import { tryGestures } from "../explore/try-heuristic";
import { isInterruption, isSurvivable } from "../interruptions";
import { Pilot } from "../model/pilot";
import type { Run } from "../run";
import type { CheckState } from "./check-state";
import { beginPlay, searchForPlay } from "./search";
import { OPENING, type Setup, Sitting } from "./sitting";

/** The search's own limit, this many times over. The model's thinking is not counted. */
const TIME_FACTOR = 2;

/** A start prompt that did nothing still bars play, whatever the model calls its moves. */
function shareDeadCues(first: Sitting, { player }: Sitting): void {
  for (const ref of [...first.player.map.here.deadCues]) player.map.add({ type: "cue", ref, result: "dead" });
}

function pilotFor(sitting: Sitting, first: Sitting): Pilot {
  const { player, explorer } = sitting;
  return new Pilot(player, {
    async isDone(move, outcome) {
      if (outcome !== "control" || !("gesture" in move)) return false;
      shareDeadCues(first, sitting);
      await tryGestures(player, "model's moves", [move.gesture]);
      player.rethrow();
      return explorer.isInPlay();
    },
    async startOver() {
      if (sitting === first) return false;
      await player.returnTo(player.map.places[0] ?? player.map.here, OPENING);
      return true;
    },
  });
}

/** The moves that led to proof of play, if any did. */
async function enter(run: Run, sitting: Sitting, first: Sitting, known: Move[]): Promise<Move[] | null> {
  const { advisor, host, limitsMs } = run;
  const pilot = pilotFor(sitting, first);
  const handOver = async (): Promise<void> => {
    if (pilot.isDone) return beginPlay(sitting);
    // Past the gate, the usual search may be all that is needed.
    if (sitting === first || sitting.player.map.route.steps.length === 0) return;
    shareDeadCues(first, sitting);
    host.deadline.allow(limitsMs.discovery * crowding());
    await searchForPlay(sitting).catch((error) => {
      if (!isInterruption(error, "budget-spent", "time-is-up")) throw error;
    });
  };
  host.deadline.allow(TIME_FACTOR * limitsMs.discovery * crowding());
  if (sitting !== first) await sitting.begin(OPENING);
  if (known.length > 0) {
    await pilot.repeat(known);
    await handOver();
    if (!sitting.proof && advisor) await pilot.startOver();
  }
  if (!sitting.proof && advisor) {
    host.deadline.allow(TIME_FACTOR * limitsMs.discovery * crowding());
    await pilot.fly(advisor);
    await handOver();
  }
  return sitting.proof && pilot.moves;
}

/**
 * Lets a model's moves look for play, from the first screen and in pages of their own. Only proof of
 * play replaces what the heuristics found, so a model that strays or fails changes no verdict.
 */
export async function guideIn(run: Run, state: CheckState, setup: Setup): Promise<boolean> {
  const { sitting: first, evidence, inputSchema, earlierVision } = state;
  const known = earlierVision?.wayIn ?? [];
  if (!first || (!run.advisor && known.length === 0)) return false;
  run.journal.decide(
    known.length > 0 ? "Take the way that a model found before" : "Ask the vision model",
    `Heuristics gave a confidence of ${ENOUGH_CONFIDENCE} or less.`,
    evidence.session?.search.confidence ?? 0,
  );
  const sitting = state.stepsPage ? first : await Sitting.open(run, setup, { inputSchema, remembered: [] });
  const moves = await enter(run, sitting, first, known).catch((error) => {
    if (!isSurvivable(error)) throw error;
    run.journal.decide("The model's search was cut short", error.message);
    return error.code;
  });
  if (!Array.isArray(moves)) {
    if (sitting !== first) await sitting.close();
    return moves === "not-repeatable" && setup === "twins" && guideIn(run, state, "one page");
  }
  if (sitting !== first) await first.close();
  state.sitting = sitting;
  evidence.session = sitting.session();
  evidence.vision ??= { model: null, failures: [] };
  evidence.vision.wayIn = moves;
  return true;
}
