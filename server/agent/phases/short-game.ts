import { crowding } from "../crowding";
import { isSurvivable } from "../interruptions";
import type { Run } from "../run";
import { keepProof, searchForPlay } from "./search";
import { OPENING, type Sitting } from "./sitting";

/**
 * A short game can be lost, without a word and for good, before most inputs have had their turn. So
 * they get it again from the start of play. Tells whether any had an effect, and keeps the proof if there is one.
 */
export async function answersEarly(run: Run, sitting: Sitting): Promise<boolean> {
  const { player, wayIn } = sitting;
  if (player.prober.method !== "twin") return false;
  const { effects } = player.counts;
  run.journal.decide(
    "Try again from the start of play",
    "The game may have been over before its input was tried.",
  );
  run.host.deadline.allow(run.limitsMs.discovery * crowding());
  try {
    if (await wayIn.tryEachFrom(player.route.steps.length > 0 ? player.route.timeline : OPENING))
      await ((await wayIn.isInPlay()) ? keepProof(sitting) : searchForPlay(sitting));
  } catch (error) {
    if (!isSurvivable(error)) throw error;
  }
  // Input is not dead, however the search ended.
  if (player.counts.effects > effects) wayIn.exhausted = false;
  return player.counts.effects > effects;
}
