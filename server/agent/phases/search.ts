import { isEnough } from "../heuristics/executor";
import { isInterruption } from "../interruptions";
import type { Sitting } from "./sitting";

/** Play is proved: the sitting keeps the proof, and the way to the first control unless that way is known. */
export async function keepProof(sitting: Sitting, keepsRoute = false): Promise<void> {
  const { player } = sitting;
  sitting.proof = player.proof();
  const controls = player.ledger.counted();
  if (controls[0] && !keepsRoute) player.route.timeline = controls[0].provedAfter;
  player.playing = true;
  sitting.page.tab.host.writes.isPlayProved = true;
  await sitting.page.tab.stopSending();
  for (const entry of controls) player.journal.control(player.ledger.describe(entry, player.touch));
  await sitting.noteEarlyWords();
}

/** Searches from the present screen, and keeps the proof if it finds play. */
export async function searchForPlay(sitting: Sitting, quick = false): Promise<void> {
  const { player, wayIn } = sitting;
  const steps = player.route.steps.length;
  try {
    if (!(await wayIn.findPlay(quick))) return;
  } catch (error) {
    // Time may run out while further controls are being tried.
    if (!isInterruption(error, "time-is-up") || !isEnough(player.proof())) throw error;
  }
  await keepProof(sitting, quick && player.route.steps.length === steps);
}
