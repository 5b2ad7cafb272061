import { concat, idle, type Timeline, upTo } from "@/core/input/gesture";
import type { Point } from "@/core/screen/geometry";
import type { Player } from "./player";

/** A game that is told to quit stops its loop within this many frames. */
const QUIT_FRAMES = 45;
/** Long enough for a loop that has stopped to be seen as stopped. */
const WATCH_FRAMES = 200;

/** A click that stopped the game's loop, and the moment before it. */
export interface Quit {
  point: Point;
  before: Timeline;
}

/**
 * Finds out whether one of our own clicks is why the loop has stopped, as on an Exit button. It is,
 * if the game goes on without that click. The pages are then left before it, and otherwise where they were.
 */
export async function undoQuit(player: Player): Promise<Quit | null> {
  const { page } = player.prober;
  const { loop, fatalError, silentFrames } = await page.tab.pulse();
  if (loop !== "stopped" || fatalError || !page.isVirtual) return null;
  const stuck = page.history;
  const stoppedAt = stuck.frames - silentFrames;
  const press = stuck.inputs.findLast(({ type, frame }) => type === "pointerdown" && frame <= stoppedAt);
  if (press?.type !== "pointerdown" || press.frame < stoppedAt - QUIT_FRAMES) return null;
  // A start button that stops the game is a fault.
  if (player.startPresses.some(({ x, y }) => x === press.x && y === press.y)) return null;
  const before = upTo(stuck, press.frame);
  await player.rewind(concat(before, idle(QUIT_FRAMES + WATCH_FRAMES)));
  const goesOn = (await player.prober.page.tab.pulse()).loop === "running";
  if (!goesOn) await player.rewind(stuck);
  return goesOn ? { point: { x: press.x, y: press.y }, before } : null;
}
