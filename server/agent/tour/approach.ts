import { concat, type Gesture, idle, performed, scrollTo } from "@/core/input/gesture";
import { type Approach, identityOf, type Symptom } from "@/core/tour/tour-evidence";
import { isInterruption } from "../interruptions";
import { inspect } from "./inspect";
import { pauseAndResume } from "./pause";
import { LONGEST_GAME_SECONDS, playAgain, startAnew } from "./restart";
import { shorterGames } from "./shorter-games";
import { standstill } from "./standstill";
import type { Tourist } from "./tourist";

const WATCH_SECONDS = 4;

/** Whether the key scrolls the page, and the page is long enough for half of the game to leave the window. */
export async function scrollAway(tourist: Tourist, gesture: Gesture): Promise<Symptom | null> {
  await tourist.play(concat(performed(gesture), idle(2)));
  tourist.shownBy = tourist.history;
  await tourist.look();
  const { surface, scroll } = tourist.screen;
  const [{ scrollingKeys = [], scrollRoom = 0 } = {}] = tourist.signs;
  if (!scrollingKeys.includes(gesture.input) || scrollRoom < surface.y + surface.height / 2) return null;
  await tourist.play(
    scrollTo({
      x: scroll.x,
      y: Math.round(scroll.y + Math.min(scrollRoom, surface.y + 0.8 * surface.height)),
    }),
  );
  return { kind: "scrolls", key: gesture.input };
}

async function takeSequel(tourist: Tourist, sequel: Approach["sequel"]): Promise<Symptom | null> {
  if (sequel.kind === "pause") return pauseAndResume(tourist, sequel.gesture);
  if (sequel.kind === "restart") return startAnew(tourist, sequel.gesture);
  if (sequel.kind === "scroll") return scrollAway(tourist, sequel.gesture);
  if (sequel.kind === "standstill") return standstill(tourist, sequel.restart);
  if (sequel.kind === "lose") return shorterGames(tourist);
  for (let seconds = 0; seconds < (sequel.kind === "end" ? LONGEST_GAME_SECONDS : WATCH_SECONDS); seconds++) {
    const symptom = await inspect(tourist);
    if (symptom) return symptom;
    if (sequel.kind === "end" && tourist.waitsForPlayer) return playAgain(tourist);
    await tourist.wait(1000);
  }
  return null;
}

export function deathOf(error: unknown): Symptom | null {
  if (isInterruption(error, "hung")) return { kind: "hang" };
  return isInterruption(error, "tab-crashed") ? { kind: "tab-crash" } : null;
}

/** Whether the approach leads to the symptom, from a new load. `arrived` is called where its timeline ends. */
export async function shows(
  tourist: Tourist,
  { timeline, sequel }: Approach,
  symptom: Symptom,
  arrived?: () => Promise<void>,
): Promise<boolean> {
  const { heeds, dismiss, notes } = tourist;
  const isIt = (seen: Symptom | null): boolean => seen !== null && identityOf(seen) === identityOf(symptom);
  Object.assign(tourist, { heeds: isIt, dismiss: (): void => {}, notes: null });
  try {
    await tourist.reload(timeline);
    await tourist.look();
    await arrived?.();
    return isIt(await takeSequel(tourist, sequel));
  } catch (error) {
    if (!isIt(deathOf(error))) throw error;
    return true;
  } finally {
    Object.assign(tourist, { heeds, dismiss, notes });
  }
}
