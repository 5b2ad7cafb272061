import { slice, type Timeline } from "@/core/input/gesture";
import { contains } from "@/core/screen/geometry";
import { placesNeverPressed } from "@/core/screen/off-limits";
import { pressesIn, timelineOf } from "@/core/tour/presses";
import type { Look } from "../injected/api";
import type { GamePage } from "../page/game-page";

/**
 * Plays the timeline, but for any press that would land on an ad, a purchase or a link out. One may
 * have come up since the press was planned, as on a game over, or in a replay with other presses left out.
 */
export async function playGuarded(page: GamePage, whole: Timeline, look: Look): Promise<void> {
  let presses = pressesIn(whole);
  let frame = 0;
  const partTo = (end: number): Timeline => slice(timelineOf(presses, whole.frames), frame, end);
  for (const press of [...presses]) {
    const down = press.find(({ type }) => type === "pointerdown");
    if (!down || !("x" in down)) continue;
    await page.play(partTo(down.frame));
    frame = down.frame;
    const places = placesNeverPressed(await page.tab.readScreen());
    if (places.some((box) => contains(box, down))) presses = presses.filter((other) => other !== press);
  }
  // An input may lie on the very last frame.
  await page.play({ ...partTo(whole.frames + 1), frames: whole.frames - frame }, look);
}
