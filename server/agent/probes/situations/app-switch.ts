import type { SituationFault, SituationResults } from "@/core/checks/situations";
import { click, idle, isDirection, pressKey, type TimedInput } from "@/core/input/gesture";
import { nearCenterOf } from "@/core/screen/geometry";
import { saysLost } from "@/core/screen/vocabulary";
import type { GamePage } from "../../page/game-page";
import type { Run } from "../../run";
import { difference, outside, pixelsIn } from "../../vision/difference";
import type { Picture } from "../../vision/picture";
import { withPage } from "../in-play";
import { compareIn, seePlain } from "./compare";
import { controlMoments, type Known } from "./moments";
import type { Moment, Situation } from "./stand";

const SITUATION = "After a switch to another window and back";
const AWAY_MS = 60_000;
const HELD_FRAMES = 4;
const AFTERWARDS = idle(20);
const MIN_MOTION_PIXELS = 60;
/** In heights of the canvas, and in times what it is with no time away. */
const FAR = 10;

async function switchAway(page: GamePage, awayMs: number): Promise<void> {
  await page.tab.callAll("setAway", true, 0);
  await page.tab.callAll("setAway", false, awayMs);
}

async function goTo(page: GamePage, { after }: Moment): Promise<void> {
  await page.load();
  await page.play(after);
}

/** The key comes up in the other window, so the game never hears of it. It is stuck if hearing of it, early or late, would have mattered. */
async function stuckKey(page: GamePage, moment: Moment, noise: Set<number>): Promise<Picture[] | null> {
  const key = moment.gesture.input;
  const up: TimedInput[] = [{ frame: 0, type: "keyup", key }];
  const picture = async (before: TimedInput[], onReturn: TimedInput[]): Promise<Picture> => {
    await goTo(page, moment);
    await page.playInFull({ inputs: [{ frame: 0, type: "keydown", key }], frames: HELD_FRAMES });
    await page.playInFull({ inputs: before, frames: 0 });
    await switchAway(page, 0);
    await page.playInFull({ ...AFTERWARDS, inputs: onReturn });
    return page.picture();
  };
  const held = await picture([], []);
  const differs = (other: Picture): boolean =>
    pixelsIn(outside(difference(held, other), noise)) >= MIN_MOTION_PIXELS;
  const late = await picture([], up);
  return differs(late) && differs(await picture(up, [])) && !differs(await picture([], []))
    ? [late, held]
    : null;
}

/** Many games count the time away on purpose, so only harm is told: a lost game, or things flung out of the world. */
async function timeLeap(page: GamePage, moment: Moment): Promise<Picture[] | null> {
  const after = async (awayMs: number): Promise<{ picture: Picture; isLost: boolean; far: number }> => {
    await goTo(page, moment);
    await page.playInFull(idle(HELD_FRAMES));
    await switchAway(page, awayMs);
    await page.playInFull(AFTERWARDS);
    const signs = await page.tab.callAll("signs");
    return {
      picture: await page.picture(),
      isLost: (await page.tab.readScreen()).texts.some(({ text, box }) => box && saysLost(text)),
      far: Math.max(1, ...signs.map(({ farthest }) => farthest)),
    };
  };
  const [brief, long] = [await after(0), await after(AWAY_MS)];
  return (long.isLost && !brief.isLost) || long.far > FAR * brief.far ? [brief.picture, long.picture] : null;
}

/** The game took its sound away as it was hidden, and plays on without it. */
async function lostSound(page: GamePage, moment: Moment): Promise<Picture[] | null> {
  await goTo(page, moment);
  await switchAway(page, 0);
  await page.playInFull(AFTERWARDS);
  await page.playInFull({ ...moment.gesture, frames: moment.gesture.frames + AFTERWARDS.frames });
  return (await page.tab.callAll("isLeftSilent")).includes(true) ? [await page.picture()] : null;
}

const RETURNED: Situation = {
  name: SITUATION,
  enter: (page) => switchAway(page, 0).then(() => page.playInFull(AFTERWARDS)),
  // A game may pause with no word.
  standIns: (gesture, { surface }) =>
    [
      click(nearCenterOf(surface)),
      ...["KeyP", "Escape", "Space", "Enter"].map((key) => pressKey(key)),
    ].flatMap((waker) => [waker, gesture]),
  isForgiving: true,
};

export async function probeAppSwitch(run: Run, known: Known): Promise<SituationResults | undefined> {
  const controls = controlMoments(known);
  const direction = controls.find(({ gesture }) => isDirection(gesture));
  const moment = direction ?? controls[0];
  if (!moment) return undefined;
  const plains = await seePlain(run, [{ ...moment, isNeeded: false }], (page) => page.playInFull(AFTERWARDS));
  const { faults } = await compareIn(run, RETURNED, plains, true);
  const strict = { ...RETURNED, standIns: undefined };
  const noise = new Set(known.session.checkpoints.flatMap(({ noisyCells }) => noisyCells));
  const add = (kind: SituationFault["kind"], shown: Picture[] | null): void => {
    const pictures = shown?.map((picture) => run.journal.album.save(picture));
    if (pictures)
      faults.push({
        kind,
        situation: SITUATION,
        input: moment.gesture.label,
        stopsPlay: false,
        errors: [],
        pictures,
      });
  };
  run.journal.doing("Switching to another window and back");
  const silent = await withPage(run, "virtual", async (page) => {
    if (direction) add("stuck-key", await stuckKey(page, direction, noise));
    add("time-leap", await timeLeap(page, moment));
    return lostSound(page, moment);
  });
  if (silent === undefined) return undefined;
  // A game that has paused is rightly silent.
  const goesOn = silent && (await compareIn(run, strict, plains));
  if (goesOn?.compared && goesOn.faults.length === 0) add("sound-lost", silent);
  return { compared: 1, faults };
}
