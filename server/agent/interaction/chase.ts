import { type Box, centerOf, contains } from "@/core/geometry";
import { click, type Gesture } from "@/core/gesture";
import { isEnough } from "../heuristics/executor";
import { movingThings } from "../vision/moving-things";
import type { Player } from "./player";

const MOVING_THING = "A moving thing";
const MAX_LOOKS = 16;
const MAX_MISSES = 5;
/** Frames between the two pictures that show what moves, and before looking again when nothing does. */
const FRAMES = { apart: 2, wait: 20 };

/** Such a click works only at the moment for which it was aimed. */
export function isChase({ input }: Gesture): boolean {
  return input === MOVING_THING;
}

/** Clicks on what moves, for a game of catching or shooting targets, until that proves play. */
export async function chase(player: Player): Promise<void> {
  if (!player.screen.listens.presses) return;
  const scenery: Box[] = [];
  for (
    let looks = 0;
    looks < MAX_LOOKS && scenery.length < MAX_MISSES && !isEnough(player.proof());
    looks++
  ) {
    const before = await player.sight.picture();
    await player.wait(FRAMES.apart);
    const thing = movingThings(before, await player.sight.picture(), player.surface).find(
      (box) => !scenery.some((missed) => contains(missed, centerOf(box))),
    );
    if (!thing) {
      await player.wait(FRAMES.wait);
      continue;
    }
    const gesture = { ...click(centerOf(thing)), input: MOVING_THING };
    const outcome = await player.attempt(gesture, "Something moves there", { watch: "glance" });
    if (outcome === "advanced") return;
    if (outcome !== "control") scenery.push(thing);
  }
}
