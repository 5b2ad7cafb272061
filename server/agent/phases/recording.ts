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

/** The timeline with each pause cut to a length that is worth sitting through in real time. */
export function withShortPauses({ inputs, frames }: Timeline, maxFrames: number): Timeline {
  let cut = 0;
  let last = 0;
  const shortened = (frame: number): number => {
    cut += Math.max(0, frame - last - maxFrames);
    last = frame;
    return frame - cut;
  };
  return {
    inputs: inputs.map((input) => ({ ...input, frame: shortened(input.frame) })),
    frames: shortened(frames),
  };
}
