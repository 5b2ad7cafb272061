import {
  click,
  concat,
  distinctControls,
  drag,
  type Gesture,
  idle,
  movePointer,
  opposite,
  performed,
  pressKey,
  pressTogether,
  type Timeline,
} from "@/core/input/gesture";
import { type Point, pointIn } from "@/core/screen/geometry";
import { namedControls } from "@/core/screen/vocabulary";
import { targetClicks } from "../explore/candidates";
import type { Tourist } from "./tourist";

const ARROWS = ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown"];
const LETTERS = ["KeyD", "KeyA", "KeyW", "KeyS"];
const GAP_FRAMES = 4;

/** The proved controls, the rest of their family, and the keys that the game names. */
export function repertoire(tourist: Tourist): Gesture[] {
  const { ground, screen } = tourist;
  const proved = ground.controls.flatMap((gesture) => [gesture, opposite(gesture)]);
  const family = [ARROWS, LETTERS].find((keys) => proved.some(({ input }) => keys.includes(input))) ?? [];
  const named = [...ground.firstLines, ...screen.texts.map(({ text }) => text)].flatMap(namedControls);
  const keys = [
    ...family,
    ...named.filter((key) => family.length === 0 || ![...ARROWS, ...LETTERS].includes(key)),
  ];
  return distinctControls([...proved, ...keys.map((key) => pressKey(key))]);
}

/** Both those who move while a key is down and those who move once for each press go far by this. */
export function again(gesture: Gesture, times: number): Timeline {
  return concat(...Array.from({ length: times }, () => concat(performed(gesture), idle(GAP_FRAMES))));
}

/** A second or so of play, chosen by chance. Keeping to one control gets further than changing at every step. */
export function randomLeg(tourist: Tourist, random: () => number): Timeline {
  const pick = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const anywhere = (): Point => pointIn(tourist.screen.surface, 0.05 + 0.9 * random(), 0.05 + 0.9 * random());
  const all = repertoire(tourist);
  const gesture = pick(all);
  const times = 1 + Math.floor(random() * 4);
  if (gesture?.kind === "key" && !gesture.aim && gesture.inputs.length === 2) {
    const other = pick(
      all.filter(
        ({ kind, inputs, input }) => kind === "key" && inputs.length === 2 && input !== gesture.input,
      ),
    );
    const way = random();
    if (way < 0.2 && other) return again(pressTogether([gesture.input, other.input], 10 * times), 1);
    if (way < 0.4) return again(pressKey(gesture.input, 15 * times), 1);
    return concat(again(gesture, times), idle(way < 0.6 ? 10 * times : 0));
  }
  const vary = (known: Gesture): Gesture => {
    if (random() < 0.3) return known;
    if (known.kind === "click")
      return (random() < 0.7 && pick(targetClicks(tourist.screen, false))) || click(anywhere());
    if (known.kind === "drag") return drag(anywhere(), anywhere());
    return known.kind === "move" ? movePointer(anywhere(), anywhere()) : known;
  };
  const gestures = gesture ? Array.from({ length: times }, () => vary(gesture)) : [];
  return concat(
    ...gestures.filter((each) => tourist.mayMake(each)).map((each) => concat(performed(each), idle(10))),
    idle(10),
  );
}
