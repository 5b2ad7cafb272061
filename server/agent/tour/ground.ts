import type { Evidence, Session } from "@/core/evidence/evidence";
import { concat, type Gesture, idle, performed, slice, type Timeline } from "@/core/input/gesture";
import type { InputSchema } from "@/core/input/input-schema";
import { shapeOf } from "@/core/tour/tour-evidence";
import { isChase } from "../explore/chase";
import type { Signs } from "../injected/api";
import type { Picture } from "../vision/picture";

/** Longer than a prompt takes to be known for gone. */
export const SETTLING_FRAMES = 40;

/** What is known of a game's play before it is toured. */
export interface Ground {
  /** From the page's start to the first moment of play, and the gestures of that way. */
  start: Timeline;
  wayIn: { gesture: Gesture; frame: number }[];
  controls: Gesture[];
  isTouch: boolean;
  /** The first screen often names the keys for the screens after it. */
  firstLines: string[];
  always: string[];
  progress: string[];
  /** The shapes of every line seen, and of those that show during play. */
  shapes: Set<string>;
  furniture: Set<string>;
  /** The shapes of errors that play has begun in spite of. */
  earlyErrors: Set<string>;
  /** How play looked as it began. */
  picture: Picture | null;
  signs: Signs[];
  level: number | null;
  /** The buttons and keys that start a new game at any time. */
  restarts: Gesture[];
}

export function groundOf(
  { device, load }: Evidence,
  { route, controls }: Session,
  { always = [], progress = [] }: Pick<InputSchema, "always" | "progress"> = {},
): Ground {
  const firstLines = load?.screen?.lines ?? [];
  return {
    start: route.timeline,
    wayIn: route.moves ?? [],
    controls: controls.map(({ gesture }) => gesture).filter((gesture) => !isChase(gesture)),
    isTouch: device === "mobile",
    firstLines,
    always,
    progress,
    shapes: new Set(firstLines.map(shapeOf)),
    furniture: new Set(),
    earlyErrors: new Set(),
    picture: null,
    signs: [],
    level: null,
    restarts: [],
  };
}

/** Many games wait for a first move, so play is under way only after one. */
export function firstMove({ controls: [first] }: Ground): Timeline {
  return first ? concat(performed(first), idle(2)) : idle(0);
}

/** The way in from its first input, for a game that is at its title again. */
export function wayInAgain({ start }: Ground): Timeline {
  return slice(start, start.inputs[0]?.frame ?? 0, start.frames);
}
