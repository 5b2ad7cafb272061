import { concat, idle } from "@/core/input/gesture";
import type { Symptom } from "@/core/tour/tour-evidence";
import type { Signs } from "../injected/api";
import type { Tourist } from "./tourist";

/** Things that come and go at random seldom grow by one so many times in a row. */
const TIMES = 3;
const COUNTDOWN_WAITS_MS = [100, 1000, 3000];
const WATCH = [20, 40, 60].map((frames) => idle(frames));

function countOf(loop: string, signs: Signs[]): number {
  return signs.reduce((sum, { loops }) => sum + (loops[loop] ?? 0), 0);
}

/**
 * A loop that runs once more after a restart or a pause than `before` it, and once more each time that
 * `repeat` does the same again. It is a fault only if the game looks otherwise without the spare one.
 */
export async function doubledLoop(
  tourist: Tourist,
  symptom: Extract<Symptom, { kind: "doubled-loop" }>,
  before: Signs[],
  repeat: () => Promise<unknown>,
): Promise<Symptom | null> {
  const { signs, ground, page, history: second, shownBy } = tourist;
  // An ending may have stopped the loop that play began with.
  const hasGained = (loop: string, count: number): boolean =>
    countOf(loop, tourist.signs) === Math.max(countOf(loop, before), countOf(loop, ground.signs)) + count;
  let growing = signs.flatMap(({ loops }) => Object.keys(loops)).filter((loop) => hasGained(loop, 1));
  if (growing.length === 0 || !page.isVirtual || !tourist.heeds(symptom)) return null;
  for (let count = 2; count <= TIMES && growing.length > 0; count++) {
    await repeat();
    for (const ms of COUNTDOWN_WAITS_MS) {
      await tourist.wait(ms);
      if (growing.some((loop) => hasGained(loop, count))) break;
    }
    growing = growing.filter((loop) => hasGained(loop, count));
  }
  const differs = async (change?: () => Promise<unknown>): Promise<boolean> => {
    await tourist.reload(second);
    return (await tourist.firstDifference(WATCH, WATCH, change)) !== null;
  };
  const shows =
    growing.length > 0 && (await differs(() => page.tab.callAll("dropLoops", growing))) && !(await differs());
  await tourist.goTo(second);
  tourist.shownBy = shows ? concat(shownBy, idle(120)) : shownBy;
  return shows ? symptom : null;
}
