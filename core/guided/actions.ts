import { z } from "zod";
import {
  click,
  drag,
  framesIn,
  type Gesture,
  holdPointer,
  movePointer,
  pressKey,
  typeLine,
} from "../input/gesture";
import { keyName } from "../input/key-names";
import { type Box, centerOf, contains, type Point, type Size } from "../screen/geometry";
import type { Screen } from "../screen/screen";
import { isForMessages } from "../screen/vocabulary";
import { rescaled } from "./grid";

export const MAX_ACTIONS = 8;
const MAX_HOLD_MS = 3000;
const MAX_WAIT_MS = 10_000;
const LONG_PRESS_MS = 300;
const TYPABLE = /^[ -~]{1,40}$/;
/** These reach the browser, or move the focus onto links and purchases that the pointer must avoid. */
const OUTSIDE_KEYS = /^(F\d+|Tab|(Meta|Alt)(Left|Right))$/;

// Flat, with every field required: providers differ in which unions and optional fields they take.
const ACTION = z.object({
  type: z.enum(["click", "key", "type", "drag", "move", "wait"]),
  purpose: z
    .enum(["navigate", "play"])
    .describe("navigate: works a menu or a gate. play: a move in the game."),
  target: z.number().nullable().describe("The number of a marked target, in place of x and y."),
  x: z.number().nullable(),
  y: z.number().nullable(),
  toX: z.number().nullable().describe("Where a drag or a move ends."),
  toY: z.number().nullable(),
  key: z.string().nullable().describe("Such as ArrowLeft, Space, Enter or W."),
  text: z.string().nullable().describe("Up to 40 characters to type. Enter is pressed after them."),
  ms: z.number().nullable().describe("How long to hold a key or a click, or to wait."),
});
export type ModelAction = z.output<typeof ACTION>;

export const TURN = z.object({
  observation: z.string().describe("What the frame shows, in one sentence."),
  plan: z.string().describe("What the actions are for, in one sentence."),
  status: z.enum(["acting", "reached", "impossible"]),
  actions: z.array(ACTION),
});
export type Turn = z.output<typeof TURN>;

/** An action that has passed every rule, in the agent's own terms. */
export type Move = { gesture: Gesture; navigates: boolean } | { waitFrames: number };

export interface Mark {
  label: string;
  box: Box;
}

interface Scene {
  screen: Screen;
  size: Size;
  /** What the model takes for that size. */
  grid: Size;
  /** Numbered from 1. */
  marks: Mark[];
}

function framesOf(ms: number, mostMs: number): number {
  return Math.max(1, framesIn(Math.min(ms, mostMs)));
}

function pixelAt({ x, y }: Point, size: Size): Point | undefined {
  const point = { x: Math.round(x), y: Math.round(y) };
  return contains({ x: 0, y: 0, ...size }, point) ? point : undefined;
}

/** A point that the model named, on its own grid. */
function pointAt(x: number | null, y: number | null, { size, grid }: Scene): Point | undefined {
  return x === null || y === null ? undefined : pixelAt(rescaled({ x, y }, grid, size), size);
}

function keyGesture({ key, ms }: ModelAction): Gesture | string {
  const name = keyName(key ?? "");
  if (!name || OUTSIDE_KEYS.test(name)) return "That key cannot be pressed.";
  return pressKey(name, ms ? framesOf(ms, MAX_HOLD_MS) : undefined);
}

function gestureOf(action: ModelAction, scene: Scene): Gesture | string {
  const { screen, size, marks } = scene;
  const { type, target, text, ms } = action;
  if (type === "key") return keyGesture(action);
  const mark = target === null ? undefined : marks[target - 1];
  const from = mark ? pixelAt(centerOf(mark.box), size) : pointAt(action.x, action.y, scene);
  if (from && screen.targets.some((field) => isForMessages(field) && contains(field.box, from)))
    return "That field reaches other people, and is left alone.";
  if (type === "type") {
    if (screen.hasPasswordField) return "Nothing is typed into a page that asks for a password.";
    return text && TYPABLE.test(text) ? typeLine(text, from) : "Only 1 to 40 plain characters can be typed.";
  }
  if (!from) return "It names no place inside the page.";
  if (type === "click")
    return ms && ms > LONG_PRESS_MS ? holdPointer(from, framesOf(ms, MAX_HOLD_MS)) : click(from);
  const to = pointAt(action.toX, action.toY, scene);
  if (!to) return "It does not end inside the page.";
  return type === "drag" ? drag(from, to) : movePointer(from, to);
}

/** The move that an action stands for, or why it is refused. */
export function moveOf(action: ModelAction, scene: Scene): Move | string {
  if (action.type === "wait") return { waitFrames: framesOf(action.ms ?? 1000, MAX_WAIT_MS) };
  const gesture = gestureOf(action, scene);
  return typeof gesture === "string" ? gesture : { gesture, navigates: action.purpose === "navigate" };
}
