import { framesIn, slice, type Timeline } from "@/core/input/gesture";
import type { GamePage } from "../page/game-page";
import type { Picture } from "../vision/picture";

const CLIP_FRAMES = 16;
const CLIP_STEP = framesIn(350);

/**
 * Plays the timeline, and keeps pictures of its last seconds in the clip, even if the page then dies.
 * `seen` gets each picture, and ends the playing by answering true.
 */
export async function playAndRecord(
  page: GamePage,
  timeline: Timeline,
  clip: Picture[],
  seen: (picture: Picture) => Promise<boolean>,
): Promise<void> {
  // On the virtual clock, the clip covers the whole of a long replay.
  const step = page.isVirtual ? Math.max(CLIP_STEP, Math.ceil(timeline.frames / CLIP_FRAMES)) : CLIP_STEP;
  for (let from = 0; from < timeline.frames; from += step) {
    await page.play(slice(timeline, from, Math.min(timeline.frames, from + step)), "picture");
    const picture = await page.picture();
    if (clip.push(picture) > CLIP_FRAMES) clip.shift();
    if (await seen(picture)) return;
  }
}
