import type { SituationResults } from "@/core/checks/situations";
import { type Gesture, pressKey } from "@/core/input/gesture";
import { ARROW_FOR } from "@/core/input/layouts";
import { namedControls } from "@/core/screen/vocabulary";
import type { Run } from "../../run";
import { compareIn, seePlain, together } from "./compare";
import { controlMoments, isNamed, type Known, routeMoments } from "./moments";
import type { Moment } from "./stand";

const MAX_KEYS = 4;
/** Few games bind both. One that answers to them takes text, and its players switch layouts to type. */
const RARE_LETTERS = ["KeyU", "KeyY"];
/** AZERTY has these two elsewhere, which pulls the four apart. */
const MOVED_ON_AZERTY = ["KeyW", "KeyA"];

function isLetter({ gesture }: Moment): boolean {
  return /^Key.$/.test(gesture.input);
}

function arrowFor({ input }: Gesture): Gesture[] {
  return ARROW_FOR[input] ? [pressKey(ARROW_FOR[input])] : [];
}

export async function probeLayouts(run: Run, known: Known): Promise<SituationResults> {
  const controls = controlMoments(known);
  const [first] = controls;
  const pressed = (key: string): Moment[] =>
    first
      ? [{ gesture: pressKey(key), after: first.after, isNeeded: isNamed(pressKey(key), known.lines) }]
      : [];
  const letters = [
    ...routeMoments(known),
    ...controls,
    ...known.lines.flatMap(namedControls).flatMap(pressed),
  ]
    .filter(isLetter)
    .filter(({ gesture }, at, all) => all.findIndex((other) => other.gesture.input === gesture.input) === at)
    .slice(0, MAX_KEYS);
  const unaffected = { compared: 1, faults: [] };
  if (letters.length === 0) return unaffected;
  const seen = await seePlain(run, [...letters, ...RARE_LETTERS.flatMap(pressed)]);
  const plains = seen.filter(({ moment }) => letters.includes(moment));
  const takesText = seen.length - plains.length === RARE_LETTERS.length;
  if (takesText || (plains.length === 0 && !controls.some(isLetter))) return unaffected;
  const russian = await compareIn(
    run,
    { name: "On a Russian keyboard", host: { layout: "russian" }, standIns: arrowFor },
    plains,
    controls.every(isLetter),
  );
  if (russian.faults.length > 0) return russian;
  // The letters are still there, in awkward places, so play is never impossible.
  const awkward = plains
    .filter(({ moment }) => MOVED_ON_AZERTY.includes(moment.gesture.input))
    .map((plain) => ({ ...plain, moment: { ...plain.moment, isNeeded: false } }));
  const azerty = { name: "On an AZERTY keyboard", host: { layout: "azerty" }, standIns: arrowFor } as const;
  return together(russian, await compareIn(run, azerty, awkward));
}
