import { framesIn, slice, type Timeline } from "@/core/gesture";
import type { GamePage } from "../page/game-page";
import type { Picture } from "../vision/picture";

const CLIP_FRAMES = 16;
const CLIP_STEP = framesIn(350);

/** Plays the timeline, and adds pictures of its last seconds to the clip, even if the page then dies. */
export async function playAndRecord(
  page: GamePage,
  timeline: Timeline,
  clip: Picture[],
  show: (picture: Picture) => void,
): Promise<void> {
  // On the virtual clock pictures cost no game time, so the clip can cover the whole of a long replay.
  const step = page.isVirtual ? Math.max(CLIP_STEP, Math.ceil(timeline.frames / CLIP_FRAMES)) : CLIP_STEP;
  let from = 0;
  for (let left = CLIP_FRAMES - 1; left >= 0; left--) {
    const to = timeline.frames - left * step;
    if (to <= from && left > 0) continue;
    await page.play(slice(timeline, from, to), "picture");
    const picture = await page.picture();
    clip.push(picture);
    show(picture);
    from = to;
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
