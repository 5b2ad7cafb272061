import { concat, idle } from "@/core/input/gesture";
import type { Symptom } from "@/core/tour/tour-evidence";
import type { Signs } from "../injected/api";
import type { Tourist } from "./tourist";

const WATCH = [20, 40, 60].map((frames) => idle(frames));

function countOf(loop: string, signs: Signs[]): number {
  return signs.reduce((sum, { loops }) => sum + (loops[loop] ?? 0), 0);
}

/**
 * A loop that ran once `before` a restart or a pause, runs twice after it, and three times after
 * `repeat` has done the same again. It is a fault only if the game looks otherwise without the spare one.
 */
export async function doubledLoop(
  tourist: Tourist,
  symptom: Extract<Symptom, { kind: "doubled-loop" }>,
  before: Signs[],
  repeat: () => Promise<unknown>,
): Promise<Symptom | null> {
  const { signs, ground, page, history: second, shownBy } = tourist;
  const doubled = signs
    .flatMap(({ loops }) => Object.keys(loops))
    .filter(
      (loop) => countOf(loop, before) === 1 && countOf(loop, ground.signs) <= 1 && countOf(loop, signs) === 2,
    );
  if (doubled.length === 0 || !page.isVirtual || !tourist.heeds(symptom)) return null;
  await repeat();
  const tripled = doubled.filter((loop) => countOf(loop, tourist.signs) === 3);
  const differs = async (change?: () => Promise<unknown>): Promise<boolean> => {
    await tourist.reload(second);
    return tourist.differs(WATCH, WATCH, change);
  };
  const shows =
    tripled.length > 0 && (await differs(() => page.tab.callAll("dropLoops", tripled))) && !(await differs());
  await tourist.goTo(second);
  tourist.shownBy = shows ? concat(shownBy, idle(120)) : shownBy;
  return shows ? symptom : null;
}
