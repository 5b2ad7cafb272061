import { concat, idle, slice } from "@/core/input/gesture";
import { saysGameOver } from "@/core/screen/vocabulary";
import { type Symptom, shapeOf } from "@/core/tour/tour-evidence";
import { firstMove } from "./ground";
import { leave, passMenus } from "./restart";
import type { Tourist } from "./tourist";

/** Lengths are known to a second, so shorter first games cannot be compared. */
const FIRST_SECONDS = { least: 6, most: 130 };
/** Of the game before. A second game may lack only the first one's opening, and then the third is like it. */
const SHARE = { second: 1 / 2, third: 4 / 5, atOnce: 1 / 10 };

/** For how many seconds the game goes on when it is left alone, if it says "Game over" within so many. */
async function lasts(tourist: Tourist, maxSeconds: number): Promise<number | null> {
  if (!tourist.waitsForPlayer) await tourist.play(firstMove(tourist.ground));
  for (let seconds = 0; seconds <= maxSeconds; seconds++) {
    const { isOver } = await tourist.wait(seconds === 0 ? 0 : 1000);
    if (tourist.waitsForPlayer) return isOver ? seconds : null;
  }
  return null;
}

/** Whether the second game, which has just begun, is short enough to look into. */
export async function endsSoon(tourist: Tourist, firstSeconds: number): Promise<boolean> {
  return firstSeconds >= FIRST_SECONDS.least && (await lasts(tourist, SHARE.second * firstSeconds)) !== null;
}

function endingOf({ screen }: Tourist): string {
  return screen.texts.flatMap(({ text }) => (saysGameOver(text) ? shapeOf(text) : [])).join();
}

/** Left alone each time, each new game is much shorter than the last, or the second is over at once. */
export async function shorterGames(tourist: Tourist): Promise<Symptom | null> {
  const first = await lasts(tourist, FIRST_SECONDS.most);
  if (first === null || first < FIRST_SECONDS.least) return null;
  const ending = endingOf(tourist);
  const { history: ended } = tourist;
  const next = async (maxSeconds: number): Promise<number | null> => {
    await passMenus(tourist);
    const seconds = await lasts(tourist, maxSeconds);
    // Other words would be another page of the same ending.
    return endingOf(tourist) === ending ? seconds : null;
  };
  if (!(await leave(tourist, false))) return null;
  const leaving = slice(tourist.history, ended.frames, tourist.history.frames);
  const second = await next(SHARE.second * first);
  if (second === null) return null;
  const { history: shownBy } = tourist;
  if (
    second > SHARE.atOnce * first &&
    !((await leave(tourist, false)) && (await next(SHARE.third * second)) !== null)
  )
    return null;
  // Words that blink seem to go without a new game too.
  await tourist.goTo(concat(ended, idle(leaving.frames)));
  tourist.shownBy = shownBy;
  return tourist.reading.isOver ? { kind: "shorter-games" } : null;
}
