import {
  concat,
  controlId,
  distinctControls,
  type Gesture,
  idle,
  performed,
  pressKey,
  type Timeline,
} from "@/core/input/gesture";
import { isSameView } from "@/core/map/views";
import { isWordless } from "@/core/screen/screen";
import { waysToPause, waysToResume } from "@/core/tour/reading";
import type { Sign, Symptom } from "@/core/tour/tour-evidence";
import type { Signs } from "../injected/api";
import type { Picture } from "../vision/picture";
import { doubledLoop } from "./doubled-loop";
import { inspect } from "./inspect";
import { lostTrait } from "./lost-trait";
import { errorSign, someControls, stuckWith, usualWays } from "./stuck";
import type { Tourist } from "./tourist";

const USUAL_KEYS = ["KeyP", "Escape"].map((key) => pressKey(key, 5));
const COUNTDOWN_SECONDS = 4;
/** The word "Paused" takes up less of the picture than this, and a menu more. */
const MAX_NOTICE_SHARE = 0.05;

interface Pause {
  gesture: Gesture;
  before: Timeline;
  signsBefore: Signs[];
  picture: Picture;
  /** The page's own text says that the game is paused, so it can be seen to end. */
  hasWords: boolean;
  /** Escape, with no word, may as well have quit the game. */
  isSure: boolean;
  /** It has drawn enough to hold a button that might not be found. */
  mayHaveMenu: boolean;
}

function namedWays({ screen, ground }: Tourist): Gesture[] {
  return waysToPause(screen, ground.firstLines);
}

/** The game's own ways to pause, and the usual keys unless it names a key. A button and a key run different code. */
export function pauseGestures(tourist: Tourist): Gesture[] {
  const named = namedWays(tourist).filter((gesture) => tourist.mayMake(gesture, true));
  const usual = named.some(({ kind }) => kind === "key")
    ? []
    : USUAL_KEYS.slice(0, named.length > 0 ? 1 : undefined);
  return distinctControls([...named, ...usual.filter((gesture) => tourist.mayMake(gesture))]);
}

/** Whether the game would have gone on moving, had the last gesture not been made. */
async function wouldMove(tourist: Tourist, before: Timeline, gesture: Gesture): Promise<boolean> {
  if (!tourist.page.isVirtual) return true;
  const { history } = tourist;
  await tourist.reload(concat(before, idle(performed(gesture).frames)));
  const moves = !(await tourist.standsStill());
  await tourist.goTo(history);
  return moves;
}

async function pause(tourist: Tourist, gesture: Gesture): Promise<Pause | null> {
  const isNamed = [...namedWays(tourist), USUAL_KEYS[0] as Gesture].some(
    (way) => controlId(way) === controlId(gesture),
  );
  const moved = !(await tourist.standsStill());
  const { history: before, signs: signsBefore } = tourist;
  const { view: viewBefore } = await tourist.view();
  await tourist.play(performed(gesture));
  const isStill = await tourist.standsStill();
  const hasWords = (await tourist.look()).isPaused && !isWordless(tourist.screen);
  if (!hasWords && !(moved && isStill && (await wouldMove(tourist, before, gesture)))) return null;
  const { isPaused, isOver } = await tourist.look(true);
  if (isOver || (!isPaused && tourist.reading.cues.some(({ blocks }) => blocks))) return null;
  const { picture, view } = await tourist.view();
  const mayHaveMenu = tourist.screen.listens.presses && !isSameView(viewBefore, view, MAX_NOTICE_SHARE);
  return { gesture, before, signsBefore, picture, hasWords, isSure: isPaused || isNamed, mayHaveMenu };
}

async function hasEnded(tourist: Tourist, { hasWords }: Pause, seconds: number): Promise<boolean> {
  for (let waited = 0; waited < seconds; waited++) {
    const { isPaused } = await tourist.wait(hasWords ? 1000 : 300);
    if (hasWords ? !isPaused : !(await tourist.standsStill())) return true;
  }
  return false;
}

async function notePause({ notes }: Tourist, { gesture, picture }: Pause): Promise<void> {
  notes?.reached.add("paused");
  await notes?.see("Paused", { page: { picture: async () => picture } }, gesture.label);
}

async function stuckInPause(
  tourist: Tourist,
  { before, gesture }: Pause,
  sign: Sign,
): Promise<Symptom | null> {
  const symptom = await stuckWith(tourist, "pause", sign);
  if (!symptom || !tourist.page.isVirtual || tourist.isHasty) return symptom;
  // With no pause, the game must have gone on: it may have been lost at that very moment.
  await tourist.goTo(concat(before, idle(gesture.frames + 60)));
  return (await tourist.answers(someControls(tourist))) ? symptom : null;
}

/** Pauses with the gesture, if it does pause, and resumes. */
export async function pauseAndResume(tourist: Tourist, gesture: Gesture): Promise<Symptom | null> {
  const paused = await pause(tourist, gesture);
  if (!paused) return inspect(tourist);
  if (paused.isSure) await notePause(tourist, paused);
  const cues = tourist.reading.cues.filter(({ meaning }) => meaning === "onward");
  const offered = [...waysToResume(tourist.screen), ...cues.flatMap(({ gestures }) => gestures)].filter(
    (way) => tourist.mayMake(way, true),
  );
  const likeliest = distinctControls([
    ...offered.filter(({ kind }) => kind === gesture.kind),
    gesture,
    ...offered,
  ]);
  const others =
    paused.isSure && !tourist.isHasty
      ? [...USUAL_KEYS.filter((key) => tourist.mayMake(key)), ...usualWays(tourist)]
      : [];
  let resumed: Timeline | undefined;
  const compare = async (answered: Gesture | null): Promise<Symptom | null> =>
    resumed && paused.isSure
      ? lostTrait(tourist, { after: "pause", began: resumed, before: paused.before, answered })
      : null;
  for (const [index, way] of distinctControls([...likeliest, ...others]).entries()) {
    await tourist.play(performed(way));
    if (index === 0) tourist.shownBy = tourist.history;
    if (!(await hasEnded(tourist, paused, index < likeliest.length ? COUNTDOWN_SECONDS : 1))) continue;
    resumed = tourist.history;
    // Briefly, since a game that runs at several times its speed is soon lost.
    const repeat = (): Promise<void> => tourist.play(concat(performed(gesture), idle(20), performed(way)));
    const doubled = await doubledLoop(
      tourist,
      { kind: "doubled-loop", after: "pause" },
      paused.signsBefore,
      repeat,
    );
    const answered = doubled
      ? null
      : await tourist.firstAnswered(someControls(tourist), [0, COUNTDOWN_SECONDS * 1000]);
    if (!doubled && !answered) break;
    await notePause(tourist, paused);
    tourist.notes?.reached.add("resumed");
    await tourist.notes?.see("Play", tourist, way.label);
    return doubled ?? (await compare(answered)) ?? inspect(tourist);
  }
  const hasOffer = (paused.hasWords && offered.length > 0) || !paused.mayHaveMenu;
  const sign: Sign | false =
    errorSign(tourist, "pause") ??
    (resumed
      ? (paused.hasWords || !paused.mayHaveMenu) && { kind: "looks-like-play" }
      : hasOffer && { kind: "offer", text: (likeliest[0] ?? gesture).label });
  if (!paused.isSure || !sign) return null;
  return (await stuckInPause(tourist, paused, sign)) ?? compare(null);
}
