import { concat, controlId, type Gesture, idle, performed, pressKey } from "@/core/input/gesture";
import { isWordless } from "@/core/screen/screen";
import { waysToPause, waysToResume } from "@/core/tour/reading";
import type { Sign, Symptom } from "@/core/tour/tour-evidence";
import { inspect } from "./inspect";
import { errorSign, someControls, stuckWith, usualWays } from "./stuck";
import type { Tourist } from "./tourist";

const USUAL_KEYS = ["KeyP", "Escape"].map((key) => pressKey(key, 5));
const COUNTDOWN_SECONDS = 4;

function distinct(gestures: Gesture[]): Gesture[] {
  return [...new Map(gestures.map((gesture) => [controlId(gesture), gesture])).values()];
}

function namedWays({ screen, ground }: Tourist): Gesture[] {
  return waysToPause(screen, ground.firstLines);
}

/** The game's own ways to pause, or else the usual ones. */
export function pauseGestures(tourist: Tourist): Gesture[] {
  const named = namedWays(tourist).filter((gesture) => tourist.mayMake(gesture, true));
  return named.length > 0 ? distinct(named) : USUAL_KEYS.filter((gesture) => tourist.mayMake(gesture));
}

/** Whether the pause has ended, within as long as a countdown takes. */
async function endsPause(tourist: Tourist, hasWords: boolean, seconds: number): Promise<boolean> {
  for (let waited = 0; waited < seconds; waited++) {
    const { isPaused } = await tourist.wait(hasWords ? 1000 : 300);
    if (hasWords ? !isPaused : !(await tourist.standsStill())) return true;
  }
  return false;
}

/** Pauses with the gesture, if it does pause, and resumes. */
export async function pauseAndResume(tourist: Tourist, gesture: Gesture): Promise<Symptom | null> {
  const { notes } = tourist;
  const isNamed = namedWays(tourist).some((way) => controlId(way) === controlId(gesture));
  const moved = !(await tourist.standsStill());
  const before = tourist.history;
  await tourist.play(performed(gesture));
  const stopped = (await tourist.standsStill()) && moved;
  const hasWords = (await tourist.look()).isPaused && !isWordless(tourist.screen);
  const { isPaused, isOver } = stopped && !hasWords ? await tourist.look(true) : tourist.reading;
  if (isOver || !(isPaused || stopped)) return inspect(tourist);

  // A game that stops without a word may as well have been lost, until it goes on again.
  const isSure = isPaused || isNamed;
  const from = notes?.here ?? "";
  const picture = await tourist.page.picture();
  const notePause = async (): Promise<void> => {
    notes?.reached.add("paused");
    await notes?.see("Paused", { page: { picture: async () => picture } }, gesture.label);
  };
  if (isSure) await notePause();
  const cues = tourist.reading.cues.filter(({ meaning }) => meaning === "onward");
  const offered = [...waysToResume(tourist.screen), ...cues.flatMap(({ gestures }) => gestures)].filter(
    (way) => tourist.mayMake(way, true),
  );
  const likeliest = distinct([...offered, gesture]);
  const others =
    isSure && !tourist.isHasty
      ? [...USUAL_KEYS.filter((key) => tourist.mayMake(key)), ...usualWays(tourist)]
      : [];
  let showedPlay = false;
  for (const [index, way] of distinct([...likeliest, ...others]).entries()) {
    await tourist.play(performed(way));
    if (index === 0) tourist.shownBy = tourist.history;
    if (!(await endsPause(tourist, hasWords, index < likeliest.length ? COUNTDOWN_SECONDS : 1))) continue;
    showedPlay = true;
    if (!(await tourist.answers(someControls(tourist), [0, COUNTDOWN_SECONDS * 1000]))) continue;
    await notePause();
    notes?.reached.add("resumed");
    await notes?.see(from, tourist, way.label);
    return null;
  }

  // With no offer, a picture of a button that was not found may be the way out.
  const hasOffer = (hasWords && offered.length > 0) || !tourist.screen.listens.presses;
  const sign: Sign | false =
    errorSign(tourist, "pause") ??
    (showedPlay && hasWords
      ? { kind: "looks-like-play" }
      : hasOffer && { kind: "offer", text: (likeliest[0] ?? gesture).label });
  const symptom = isSure && sign ? await stuckWith(tourist, "pause", sign) : null;
  if (!symptom || !tourist.page.isVirtual || tourist.isHasty) return symptom;
  // With no pause, the game must have gone on: it may have been lost at that very moment.
  await tourist.goTo(concat(before, idle(gesture.frames + 60)));
  return (await tourist.answers([...someControls(tourist), ...usualWays(tourist)])) ? symptom : null;
}
