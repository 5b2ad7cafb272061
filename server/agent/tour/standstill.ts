import { concat, type Gesture, idle, performed } from "@/core/input/gesture";
import { isWordless } from "@/core/screen/screen";
import { hasNewWords } from "@/core/tour/reading";
import type { Sign, Symptom } from "@/core/tour/tour-evidence";
import { someControls, stuckWith } from "./stuck";
import type { Tourist } from "./tourist";

/** The game writes in words that can be read, and has written none since play began. */
function isSilent({ screen, ground, reading }: Tourist): boolean {
  return !isWordless(screen) && reading.cues.length === 0 && !hasNewWords(screen, ground.furniture);
}

/**
 * Play has stopped with no word and no error, as many small games end. So this is asked only of a game that
 * has shown how it does end: in words, or else with a way to `restart` that works at any time.
 */
export async function standstill(tourist: Tourist, restart?: Gesture): Promise<Symptom | null> {
  const sign: Sign = restart ? { kind: "offer", text: restart.label } : { kind: "no-ending" };
  if (!isSilent(tourist) || !tourist.heeds({ kind: "stuck", after: "play", sign })) return null;
  tourist.shownBy = tourist.history;
  const presses = someControls(tourist).map((control) => concat(performed(control), idle(10)));
  if (!(await tourist.standsStill(presses)) || !(await tourist.looksLikePlay())) return null;
  const symptom = await stuckWith(tourist, "play", sign, restart ? [restart] : []);
  if (symptom && !tourist.isHasty && tourist.screen.surfaceKind === "canvas") await tourist.readPixels();
  return tourist.reading.isOver || tourist.reading.isPaused ? null : symptom;
}
