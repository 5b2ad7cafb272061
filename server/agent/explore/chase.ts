import { click, type Gesture } from "@/core/input/gesture";
import { isEnough } from "@/core/map/ledger";
import { type Box, centerOf, contains } from "@/core/screen/geometry";
import type { Player } from "../trial/player";
import { movingThings } from "../vision/moving-things";

const MOVING_THING = "A moving thing";
const MAX_LOOKS = 36;
const MAX_MISSES = 8;
/** Frames between the two pictures that show what moves, and before looking again when nothing does. */
const FRAMES = { apart: 2, wait: 20 };

/** Such a click works only at the moment for which it was aimed. */
export function isChase({ input }: Gesture): boolean {
  return input === MOVING_THING;
}

/** Clicks on what moves or pops up, for a game of catching or hitting targets, until that proves play. */
export async function chase(player: Player): Promise<void> {
  const scenery: Box[] = [];
  const isNew = (box: Box): boolean => !scenery.some((missed) => contains(missed, centerOf(box)));
  let earlier = await player.sight.picture();
  for (let looks = 0, misses = 0; looks < MAX_LOOKS && misses < MAX_MISSES; looks++) {
    const before = await player.sight.picture();
    await player.wait(FRAMES.apart);
    const now = await player.sight.picture();
    const moving = movingThings(before, now, player.surface).find(isNew);
    // Of a thing that has jumped, both the old place and the new one differ.
    const things = moving ? [moving] : movingThings(earlier, now, player.surface).filter(isNew).slice(0, 2);
    earlier = now;
    if (things.length === 0) await player.wait(FRAMES.wait);
    for (const thing of things) {
      const gesture = { ...click(centerOf(thing)), input: MOVING_THING };
      const outcome = await player.attempt(gesture, "Something moves there", { watch: "glance" });
      if (outcome === "advanced" || isEnough(player.proof())) return;
      misses = outcome === "control" ? 0 : misses + 1;
      if (moving && outcome !== "control") scenery.push(moving);
    }
  }
}
