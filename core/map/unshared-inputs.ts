import { slice, type Timeline } from "../input/gesture";
import { isSameData } from "../values/same-data";
import type { TrialEntry } from "./trial-log";

/**
 * Twins are brought together only after an effect, so one of them may go into a trial having had inputs that showed
 * none. This parts the history before a trial into what both had, and the rest. Null if both had all of it.
 */
export function unsharedBefore(
  log: TrialEntry[],
  history: Timeline,
): { shared: Timeline; unshared: Timeline } | null {
  let together = 0;
  for (const entry of log) {
    if (entry.type === "wait" && entry.brought === "effect") together = entry.after.frames;
    if (entry.type !== "trial" || !entry.seen) continue;
    if (isSameData(entry.seen.before, history)) {
      const unshared = slice(history, together, history.frames);
      return unshared.inputs.length > 0 ? { shared: slice(history, 0, together), unshared } : null;
    }
    together = entry.seen.after.frames;
  }
  return null;
}
