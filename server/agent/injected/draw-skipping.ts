import { activity } from "./activity";
import type { FrameSpan } from "./api";
import { visibleBox } from "./dom";

/** A target that was painted whole in this many frames running will be painted whole again. */
const STEADY_FRAMES = 4;
/** A game at 30 frames a second draws in every second frame. */
const MAX_GAP = 2;

interface Target {
  frame: number;
  streak: number;
  /** It has missed frames in this streak, so it may miss the last one before a look. */
  uneven: boolean;
  paintedWhole: boolean;
  /** The game reads these pixels back, so they are part of its state. */
  isRead: boolean;
}

const targets = new WeakMap<object, Target>();
/** Canvases that miss some drawing, and have not been painted whole since. */
const incomplete = new Map<HTMLCanvasElement, FrameSpan>();
let framesToLook = 0;
let readsCallsOnly = false;

/** Drawing that a later frame paints over before anyone looks is skipped. It is most of a frame's cost. */
export function setFramesToLook(frames: number, atWebglCalls = false): void {
  framesToLook = frames;
  readsCallsOnly = atWebglCalls;
}

function stateOf(key: object): Target {
  let target = targets.get(key);
  if (!target) {
    target = { frame: -1, streak: 0, uneven: false, paintedWhole: false, isRead: false };
    targets.set(key, target);
  }
  return target;
}

/** Notes a draw call, and tells whether to skip it. `coversAll` is asked only until it is true in a frame. */
export function skipsDraw(key: object, coversAll: () => boolean, isWebgl = false): boolean {
  const target = stateOf(key);
  if (target.frame !== activity.frame) {
    target.streak = target.paintedWhole && activity.frame - target.frame <= MAX_GAP ? target.streak + 1 : 0;
    target.uneven = target.streak > 0 && (target.uneven || activity.frame - target.frame > 1);
    target.frame = activity.frame;
    target.paintedWhole = false;
  }
  const isUnseen = (isWebgl && readsCallsOnly) || framesToLook > (target.uneven ? MAX_GAP : 0);
  const skips = isUnseen && target.streak >= STEADY_FRAMES && !target.isRead;
  if (!target.paintedWhole && coversAll()) {
    target.paintedWhole = true;
    incomplete.delete(key as HTMLCanvasElement);
  }
  if (skips && key instanceof HTMLCanvasElement) {
    const span = incomplete.get(key);
    if (span) span[1] = activity.frame;
    else incomplete.set(key, [activity.frame, activity.frame]);
  }
  return skips;
}

export function noteRead(key: object): void {
  stateOf(key).isRead = true;
}

/** What the game did not paint over after all. Unless there is none, a picture taken now would be wrong. */
export function undrawnFrames(): FrameSpan[] {
  return [...incomplete].flatMap(([canvas, span]) => (visibleBox(canvas) ? [span] : []));
}
