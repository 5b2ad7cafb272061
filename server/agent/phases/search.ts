import { isEnough } from "../heuristics/executor";
import { isInterruption } from "../interruptions";
import type { Sitting } from "./sitting";

/** Searches from the present screen. If play is proved, the sitting keeps the proof and its route. */
export async function searchForPlay(sitting: Sitting, quick = false): Promise<void> {
  const { player, wayIn } = sitting;
  const steps = player.route.steps.length;
  try {
    if (!(await wayIn.findPlay(quick))) return;
  } catch (error) {
    // Time may run out while further controls are being tried.
    if (!isInterruption(error, "time-is-up") || !isEnough(player.proof())) throw error;
  }
  sitting.proof = player.proof();
  const controls = player.ledger.counted();
  const followedKnownRoute = quick && player.route.steps.length === steps;
  if (controls[0] && !followedKnownRoute) player.route.timeline = controls[0].provedAfter;
  player.playing = true;
  for (const entry of controls) player.journal.control(player.ledger.describe(entry, player.touch));
  await sitting.noteEarlyWords();
}
