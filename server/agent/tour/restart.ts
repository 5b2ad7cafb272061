import { concat, framesIn, type Gesture, idle, performed, pressKey, slice } from "@/core/input/gesture";
import type { Cue } from "@/core/screen/cues";
import { isWordless } from "@/core/screen/screen";
import { isOffer } from "@/core/tour/reading";
import type { Symptom } from "@/core/tour/tour-evidence";
import { everyKey } from "../explore/candidates";
import type { Signs } from "../injected/api";
import { doubledLoop } from "./doubled-loop";
import { firstMove, SETTLING_FRAMES, wayInAgain } from "./ground";
import { inspect } from "./inspect";
import { lostTrait } from "./lost-trait";
import { errorSign, someControls, stuckWith, usualWays } from "./stuck";
import type { Tourist } from "./tourist";

/** Games often take no input for a while after a death. */
const RETRY_AFTER_MS = [500, 2000, 8000];
const MAX_MENUS = 3;
export const LONGEST_GAME_SECONDS = 30;

function waysOf(tourist: Tourist, cues: Cue[]): Gesture[] {
  return cues.flatMap(({ gestures }) => gestures).filter((gesture) => tourist.mayMake(gesture, true));
}

/** Gives the gesture that took the game off the screen at which it waits, if one did. */
export async function leave(tourist: Tourist, hasOffer: boolean): Promise<Gesture | null> {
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

export async function passMenus(tourist: Tourist): Promise<void> {
  for (let menus = 0; menus < MAX_MENUS && tourist.waitsForPlayer && !tourist.reading.isOver; menus++)
    if (!(await leave(tourist, false))) return;
}

async function loseAndRestart(tourist: Tourist): Promise<void> {
  for (let seconds = 0; seconds < LONGEST_GAME_SECONDS && !tourist.waitsForPlayer; seconds++)
    await tourist.wait(1000);
  if (tourist.waitsForPlayer && (await leave(tourist, false))) await passMenus(tourist);
}

interface Leaving {
  after: "end" | "play";
  way: Gesture;
  /** Whether what follows is meant to be play. */
  leadsToPlay(): Promise<boolean>;
  signsBefore: Signs[];
  /** Ends the new game, and starts another. */
  repeat(): Promise<unknown>;
}

/** Sees that the game answers to input, now that it has been told to go on. */
async function playOn(
  tourist: Tourist,
  { after, way, leadsToPlay, signsBefore, repeat }: Leaving,
): Promise<Symptom | null> {
  const { notes, ground, page } = tourist;
  await passMenus(tourist);
  const doubled =
    after === "end" ? await doubledLoop(tourist, { kind: "doubled-loop", after }, signsBefore, repeat) : null;
  const { shownBy } = tourist;
  let began = tourist.history;
  const looksLikePlay = await tourist.looksLikePlay();
  const play = (): Promise<Gesture | null> => tourist.firstAnswered(someControls(tourist), [0, 3000]);
  let answered = await play();
  if (!answered && !looksLikePlay && page.isVirtual) {
    // The game may be at its title again.
    await tourist.play(concat(wayInAgain(ground), idle(1)));
    began = tourist.history;
    answered = await play();
  }
  tourist.shownBy = shownBy;
  const before = concat(ground.start, firstMove(ground));
  const compare = async (): Promise<Symptom | null> =>
    after === "end" ? lostTrait(tourist, { after, began, before, answered }) : null;
  if (answered) {
    if (after === "end") notes?.reached.add("restarted");
    await notes?.see("Play", tourist, way.label);
    return doubled ?? compare();
  }
  const error = errorSign(tourist, after);
  if (error || !looksLikePlay) return error ? stuckWith(tourist, after, error) : null;
  const symptom = await stuckWith(tourist, after, { kind: "looks-like-play" });
  if (!symptom) return compare();
  return (await leadsToPlay()) ? symptom : null;
}

/** Goes on from where the game waits for the player, and sees that it can be played again. */
export async function playAgain(tourist: Tourist): Promise<Symptom | null> {
  const { notes, screen, signs: signsBefore } = tourist;
  // Words that were made as a texture say that the game is over, and only its pixels say how to go on.
  if (isWordless(screen) && screen.texts.every(({ source }) => source !== "ocr")) await tourist.readPixels();
  const { isOver, cues } = tourist.reading;
  const after =
    isOver || cues.some(({ blocks, meaning }) => blocks || meaning === "restart") ? "end" : "play";
  const offer = cues.find((cue) => isOffer(cue, screen));
  if (after === "end") notes?.reached.add("ended");
  await notes?.see(after === "end" ? "Game over" : "Between levels", tourist);
  const way = await leave(tourist, offer !== undefined);
  const { shownBy: left } = tourist;
  // With no offer, the words may only have been misread, and a click may have been on Quit.
  const leadsToPlay = async (): Promise<boolean> => {
    if (offer || way?.kind !== "key" || !isOver) return offer !== undefined;
    if (!tourist.page.isVirtual || tourist.isHasty) return true;
    await tourist.goTo(slice(left, 0, left.frames - way.frames));
    return tourist.answers([way]);
  };
  if (way)
    return playOn(tourist, {
      after,
      way,
      leadsToPlay,
      signsBefore,
      repeat: () => loseAndRestart(tourist),
    });
  return offer
    ? stuckWith(tourist, after, errorSign(tourist, after) ?? { kind: "offer", text: offer.text })
    : null;
}

/** Presses a button that starts a new game at any time. */
export async function startAnew(tourist: Tourist, way: Gesture): Promise<Symptom | null> {
  const signsBefore = tourist.signs;
  const press = (): Promise<unknown> => tourist.play(performed(way)).then(() => tourist.wait(1000));
  await press();
  tourist.shownBy = tourist.history;
  return (
    (await playOn(tourist, {
      after: "end",
      way,
      leadsToPlay: async () => true,
      signsBefore,
      repeat: press,
    })) ?? inspect(tourist)
  );
}
