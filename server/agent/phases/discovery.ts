import { diagnose } from "@/core/audits/judge";
import type { Evidence, Session } from "@/core/evidence";
import { idle } from "@/core/gesture";
import type { InputSchema } from "@/core/input-schema";
import { ENOUGH_CONFIDENCE } from "../heuristics/heuristic";
import type { Knowledge } from "../interaction/way-in";
import { isInterruption } from "../interruptions";
import type { Run } from "../run";
import type { PhasePlan, Retry } from "./attempts";
import { confirmFault } from "./confirmation";
import { searchForPlay } from "./search";
import { Sitting } from "./sitting";

/** Enough for most games to set up and show their first screen. */
const OPENING = idle(60);

type Strategy = "the last run's route" | "twins" | "one page, keys first" | "the real clock";

/** What the phases after the load hand to one another. */
export interface Progress {
  evidence: Evidence;
  sitting: Sitting | null;
  /** The run whose route is tried first. */
  previous: Session | null;
  inputSchema?: InputSchema;
  clip: string | null;
}

async function seek(run: Run, progress: Progress, strategy: Strategy): Promise<Retry<Strategy> | null> {
  const { previous, inputSchema, evidence } = progress;
  const remembers = strategy === "the last run's route" && previous !== null;
  const knowledge: Knowledge = {
    inputSchema,
    remembered: remembers ? previous.controls.map(({ gesture }) => gesture) : [],
    keyboardFirst: strategy === "one page, keys first",
  };
  await progress.sitting?.close();
  const setup =
    strategy === "the real clock" ? "real clock" : strategy === "one page, keys first" ? "one page" : "twins";
  const sitting = await Sitting.open(run, setup, knowledge);
  progress.sitting = sitting;
  let because = "The first way found no play.";
  try {
    run.journal.doing(
      remembers ? "Following the last run's route" : "Starting the game on a clock of our own",
      "thinking",
    );
    if (remembers) Object.assign(sitting.player.route, structuredClone(previous.route));
    await sitting.begin(remembers ? previous.route.timeline : OPENING);
    if (remembers) sitting.checkpoints.push(await sitting.checkpoint("Start of play"));
    else if (setup === "twins") sitting.checkpoints.push(await sitting.checkpoint("First screen"));
    await searchForPlay(sitting, remembers);
  } catch (error) {
    if (!isInterruption(error) || error.code === "browser-lost") throw error;
    because = error.message;
  }
  if (!sitting.proof) await sitting.lookLast();
  evidence.session = sitting.session();
  if (sitting.proof) return null;
  if (remembers) return { strategy: "twins", because: "The last run's route no longer leads to play." };

  const diagnosis = diagnose(evidence);
  if (diagnosis?.verdict === "broken") await confirmFault(run, progress, diagnosis);
  if (diagnosis || evidence.session.search.exhausted || setup === "real clock") return null;
  return { strategy: setup === "twins" ? "one page, keys first" : "the real clock", because };
}

/** Gets past whatever stands before play, and proves that input drives it. */
export function discoveryPhase(run: Run, progress: Progress): PhasePlan<Strategy> {
  return {
    name: "discovery",
    opening: "Looking for the way in",
    first: progress.previous?.method === "twin" ? "the last run's route" : "twins",
    attempt: (strategy) => seek(run, progress, strategy),
    end() {
      const { proof } = progress.sitting ?? {};
      const { session } = progress.evidence;
      if (proof) {
        run.journal.decide(
          "Heuristics are enough; no further layer is needed",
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
        "The next layer is needed",
        `Heuristics gave a confidence of ${ENOUGH_CONFIDENCE} or less, and no vision model is configured.`,
        session?.search.confidence ?? 0,
      );
      const message = diagnose(progress.evidence)?.finding.message ?? "No way into play was found.";
      return { status: "failed", message, picture: session?.picture };
    },
  };
}
