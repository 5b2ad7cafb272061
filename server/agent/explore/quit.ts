import { concat, idle, upTo } from "@/core/input/gesture";
import { contains } from "@/core/screen/geometry";
import type { Player } from "../trial/player";
import { buttonLikeRegions } from "../vision/regions";

/** A game that is told to quit stops its loop within this many frames. */
const QUIT_FRAMES = 45;
/** Long enough for a loop that has stopped to be seen as stopped. */
const WATCH_FRAMES = 200;
const EXIT_REACH = 20;

/**
 * Finds out whether one of our own clicks is why the loop has stopped, as on an Exit button. It is,
 * if the game goes on without that click, and the player is then left just before it.
 */
export async function returnFromQuit(player: Player, testedStops: Set<number>): Promise<boolean> {
  const { page } = player.prober;
  const { loop, fatalError, silentFrames } = await page.tab.pulse();
  const stuck = page.history;
  const stoppedAt = stuck.frames - silentFrames;
  if (loop !== "stopped" || fatalError || testedStops.has(stoppedAt)) return false;
  const press = stuck.inputs.findLast(({ type, frame }) => type === "pointerdown" && frame <= stoppedAt);
  if (press?.type !== "pointerdown" || press.frame < stoppedAt - QUIT_FRAMES) return false;
  const { x, y } = press;
  // A start button that stops the game is a fault.
  if (player.startPresses.some((start) => start.x === x && start.y === y)) return false;
  const before = upTo(stuck, press.frame);
  await player.rewind(concat(before, idle(QUIT_FRAMES + WATCH_FRAMES)));
  if ((await player.prober.page.tab.pulse()).loop !== "running") {
    testedStops.add(stoppedAt);
    await player.rewind(stuck);
    return false;
  }
  player.journal.decide("Go back to before a click", `The click at ${x},${y} quit the game.`);
  let place = player.map.here;
  while (place.parent && place.timeline.frames > before.frames) place = place.parent;
  await player.returnTo(place, before);
  const shapes = buttonLikeRegions(await player.sight.picture(), player.surface);
  player.exitButtons.push(
    { x: x - EXIT_REACH, y: y - EXIT_REACH, width: 2 * EXIT_REACH, height: 2 * EXIT_REACH },
    ...shapes.filter((shape) => contains(shape, press)),
  );
  return true;
}
