import { concat, framesIn, type Gesture, idle, performed, pressKey, slice } from "@/core/input/gesture";
import type { Cue } from "@/core/screen/cues";
import { isWordless } from "@/core/screen/screen";
import { isOffer } from "@/core/tour/reading";
import type { Sign, Symptom } from "@/core/tour/tour-evidence";
import { everyKey } from "../explore/candidates";
import type { Signs } from "../injected/api";
import { isNewScene } from "../vision/picture";
import { SETTLING_FRAMES } from "./ground";
import { errorSign, someControls, stuckWith, usualWays } from "./stuck";
import type { Tourist } from "./tourist";

/** Games often take no input for a while after a death. */
const RETRY_AFTER_MS = [500, 2000, 8000];
const MAX_MENUS = 3;
export const LONGEST_GAME_SECONDS = 30;

/** The game has ended, has gone back to its title, or waits to be told to go on. */
export function waitsForPlayer({ reading, screen }: Tourist): boolean {
  const { isOver, isPaused, cues } = reading;
  return !isPaused && (isOver || cues.some((cue) => cue.blocks || isOffer(cue, screen)));
}

function waysOf(tourist: Tourist, cues: Cue[]): Gesture[] {
  return cues.flatMap(({ gestures }) => gestures).filter((gesture) => tourist.mayMake(gesture, true));
}

/** Gives the gesture that took the game off the screen at which it waits, if one did. */
async function leave(tourist: Tourist, hasOffer: boolean): Promise<Gesture | null> {
  const { cues, isOver } = tourist.reading;
  const hasLeft = (): boolean =>
    !(isOver && tourist.reading.isOver) && !tourist.reading.cues.some(({ id }) => id === cues[0]?.id);
  const told = waysOf(tourist, cues);
  const usual = [...usualWays(tourist), pressKey("KeyR", 6)];
  // The offer may have been misread, so nothing that a player could have been told is left out.
  const rest = hasOffer && tourist.page.isVirtual ? [pressKey("Space", 120), ...everyKey()] : [];
  // Each look at a wordless game reads its pixels, which is slow.
  const turns = isWordless(tourist.screen)
    ? [[told[0] ?? usual[0], told[1] ?? usual[2]]]
    : tourist.isHasty
      ? [told, told]
      : [told, [...told, ...usual], hasOffer ? [...told, ...rest] : []];
  for (const [turn, ways] of turns.entries()) {
    if (ways.length > 0) await tourist.play(idle(framesIn(RETRY_AFTER_MS[turn] ?? 0)));
    for (const [index, way] of ways.entries()) {
      if (!way || !tourist.mayMake(way, true)) continue;
      await tourist.play(performed(way));
      const made = tourist.history;
      await tourist.play(idle(SETTLING_FRAMES));
      await tourist.look(true);
      if (hasLeft() || turn + index === 0) tourist.shownBy = made;
      if (hasLeft()) return way;
    }
  }
  return null;
}

async function passMenus(tourist: Tourist): Promise<void> {
  for (let menus = 0; menus < MAX_MENUS && waitsForPlayer(tourist) && !tourist.reading.isOver; menus++)
    if (!(await leave(tourist, false))) return;
}

function countOf(loop: string, signs: Signs[]): number {
  return signs.reduce((sum, { loops }) => sum + (loops[loop] ?? 0), 0);
}

/**
 * A loop that runs once in the first game, twice in the second and three times in the third. It is a
 * fault only if the second game looks otherwise without the spare one.
 */
async function doubledLoop(tourist: Tourist, atEnd: Signs[]): Promise<Symptom | null> {
  const symptom = { kind: "doubled-loop" } as const;
  const { signs, ground, page, history: second, shownBy } = tourist;
  const doubled = signs
    .flatMap(({ loops }) => Object.keys(loops))
    .filter(
      (loop) => countOf(loop, atEnd) === 1 && countOf(loop, ground.signs) <= 1 && countOf(loop, signs) === 2,
    );
  if (doubled.length === 0 || !page.isVirtual || !tourist.heeds(symptom)) return null;
  for (let seconds = 0; seconds < LONGEST_GAME_SECONDS && !waitsForPlayer(tourist); seconds++)
    await tourist.wait(1000);
  if (waitsForPlayer(tourist) && (await leave(tourist, false))) await passMenus(tourist);
  const tripled = doubled.filter((loop) => countOf(loop, tourist.signs) === 3);
  const watch = [20, 40, 60].map((frames) => idle(frames));
  const differs = async (change?: () => Promise<unknown>): Promise<boolean> => {
    await tourist.reload(second);
    return tourist.differs(watch, watch, change);
  };
  const shows =
    tripled.length > 0 && (await differs(() => page.tab.callAll("dropLoops", tripled))) && !(await differs());
  await tourist.goTo(second);
  tourist.shownBy = concat(shownBy, idle(120));
  return shows ? symptom : null;
}

/** Goes on from where the game waits for the player, and sees that it can be played again. */
export async function playAgain(tourist: Tourist): Promise<Symptom | null> {
  const { notes, ground } = tourist;
  // Words that were made as a texture say that the game is over, and only its pixels say how to go on.
  if (isWordless(tourist.screen) && tourist.screen.texts.every(({ source }) => source !== "ocr"))
    await tourist.readPixels();
  const { isOver, cues } = tourist.reading;
  const after = isOver || cues.some(({ blocks }) => blocks) ? "end" : "play";
  const offer = cues.find((cue) => isOffer(cue, tourist.screen));
  const hasWords = !isWordless(tourist.screen);
  const atEnd = tourist.signs;
  if (after === "end") notes?.reached.add("ended");
  await notes?.see(after === "end" ? "Game over" : "Between levels", tourist);
  const way = await leave(tourist, offer !== undefined);
  if (!way)
    return offer
      ? stuckWith(tourist, after, errorSign(tourist, after) ?? { kind: "offer", text: offer.text })
      : null;

  await passMenus(tourist);
  const doubled = after === "end" ? await doubledLoop(tourist, atEnd) : null;
  const { shownBy } = tourist;
  const began = tourist.history;
  const picture = await tourist.page.picture();
  const plays = (): Promise<boolean> => tourist.answers(someControls(tourist), [0, 3000]);
  let isPlaying = await plays();
  const looksLikePlay =
    hasWords && ground.picture && !isNewScene(ground.picture, picture, tourist.screen.surface);
  if (!isPlaying && !looksLikePlay && tourist.page.isVirtual) {
    // The game may be at its title again.
    const from = ground.start.inputs[0]?.frame ?? 0;
    await tourist.play(concat(slice(ground.start, from, ground.start.frames), idle(1)));
    isPlaying = await plays();
  } else if (isPlaying && tourist.page.isVirtual) await tourist.goTo(began);
  tourist.shownBy = shownBy;
  if (isPlaying) {
    if (after === "end") notes?.reached.add("restarted");
    await notes?.see("Play", tourist, way.label);
    return doubled;
  }
  const sign: Sign | undefined =
    errorSign(tourist, after) ?? (looksLikePlay && offer ? { kind: "looks-like-play" } : undefined);
  return sign ? stuckWith(tourist, after, sign) : null;
}
