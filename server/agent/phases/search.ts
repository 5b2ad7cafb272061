import { framesIn } from "@/core/input/gesture";
import { isEnough } from "@/core/map/ledger";
import { isInterruption } from "../interruptions";
import type { Work } from "../trial/budget";
import type { Sitting } from "./sitting";

/** Trying everything on one screen takes about 110 trials and 8,000 frames. One page needs many looks for each. */
const BUDGETS = {
  twins: { trials: 400, frames: 30_000 },
  "one page": { frames: 12_000 },
  "real clock": { frames: framesIn(45_000) },
};

/** Play is proved. From here on it is simulated, and the game's server hears none of it. */
export async function beginPlay(sitting: Sitting, keepsRoute = false): Promise<void> {
  const { player, page } = sitting;
  const { map } = player;
  map.add({ type: "play", keepsRoute });
  page.tab.host.writes.isPlayProved = true;
  await page.tab.stopSending();
  for (const entry of map.ledger.counted()) player.journal.control(map.ledger.describe(entry, player.touch));
  await sitting.noteEarlyWords();
}

/** Searches from the present screen, and begins play if it finds it. `knownWay` tries only cues and known controls. */
export async function searchForPlay(
  sitting: Sitting,
  { knownWay = false, budget = BUDGETS[sitting.setup] }: { knownWay?: boolean; budget?: Partial<Work> } = {},
): Promise<void> {
  const { player, explorer } = sitting;
  const steps = player.map.route.steps.length;
  try {
    if (!(await player.budget.within(budget, () => explorer.findPlay(knownWay)))) return;
  } catch (error) {
    sitting.ranOutOfTime = isInterruption(error, "time-is-up", "out-of-time");
    // The end may come while further controls are being tried.
    if (!isInterruption(error, "budget-spent", "time-is-up") || !isEnough(player.proof())) throw error;
  }
  await beginPlay(sitting, knownWay && player.map.route.steps.length === steps);
}
