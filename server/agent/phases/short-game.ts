import { idle } from "@/core/input/gesture";
import { crowding } from "../crowding";
import { playPromptly } from "../interaction/prompt-play";
import { isSurvivable } from "../interruptions";
import type { Run } from "../run";
import type { CheckState } from "./check-state";
import { keepProof } from "./search";
import { Sitting } from "./sitting";

/** A bird that starts by itself may be on the ground within a second. */
const BRIEF_OPENING = idle(30);

/**
 * A short game can be lost, without a word and for good, before most inputs have had their turn. So
 * they get it again from the start of play, in pages of their own. Only proof of play replaces the first sitting.
 */
export async function tryPromptly(run: Run, state: CheckState, first: Sitting): Promise<void> {
  const { evidence, inputSchema } = state;
  const { route, ledger, deadCues } = first.player;
  run.journal.decide(
    "Try again from the start of play",
    "The game may have been over before its input was tried.",
  );
  run.host.deadline.allow(run.limitsMs.discovery * crowding());
  const second = await Sitting.open(run, "twins", { inputSchema, remembered: [] });
  const { player, wayIn } = second;
  Object.assign(player.route, structuredClone(route));
  for (const id of deadCues) player.deadCues.add(id);
  try {
    await second.begin(route.steps.length > 0 ? route.timeline : BRIEF_OPENING);
    await wayIn.bringIntoView();
    await playPromptly(player, ledger.gestures);
    if (await wayIn.isInPlay()) await keepProof(second);
  } catch (error) {
    if (!isSurvivable(error)) throw error;
  }
  if (second.proof) {
    second.checkpoints.push(...first.checkpoints);
    state.sitting = second;
    evidence.session = second.session();
  } else if (evidence.session && player.ledger.showsLife) evidence.session.search.mayAnswer = true;
  await (second.proof ? first : second).close();
}
