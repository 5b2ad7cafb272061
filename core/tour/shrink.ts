import { type Timeline, withShortPauses } from "../input/gesture";
import { pressesIn, timelineOf } from "./presses";

/** The gaps to try cutting each pause to, in frames. A person cannot keep to a shorter one. */
const GAPS = [45, 180];

/**
 * The fewest presses, and then the shortest pauses, with which `shows` is still true, as far as that many
 * tries can find. It leaves out ever smaller runs of presses, as delta debugging does.
 */
export async function shrink(
  whole: Timeline,
  shows: (timeline: Timeline) => Promise<boolean>,
  maxTries: number,
): Promise<Timeline> {
  let presses = pressesIn(whole);
  let tries = GAPS.length;
  for (let size = Math.ceil(presses.length / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let end = presses.length; end > 0 && tries < maxTries; end -= size) {
      const start = Math.max(0, end - size);
      const fewer = presses.toSpliced(start, end - start);
      tries++;
      if (await shows(timelineOf(fewer, whole.frames))) presses = fewer;
    }
  }
  const fewest = timelineOf(presses, whole.frames);
  for (const gap of GAPS) {
    const shorter = withShortPauses(fewest, gap);
    if (shorter.frames < fewest.frames && (await shows(shorter))) return shorter;
  }
  return fewest;
}
