import { FRAME_MS } from "@/core/input/gesture";
import type { Pulse } from "./api";
import { listen, native } from "./native";
import { type AnyFunction, patch } from "./patch";

/** Frames of work that make a loop, and frames of silence after which it has stopped. */
const LOOP_FRAMES = 20;
const SILENT_FRAMES = 130;
/** An error this close to the loop's last frame is what stopped it. */
const FATAL_FRAMES = 30;

let inputFrame = -1;

/** Whether this is the frame of an input, or the one in which a game's loop would read it. */
export function followsInput(): boolean {
  return inputFrame >= 0 && activity.frame - inputFrame <= 1;
}

/** Counts the frames in which something happened. */
class Beat {
  count = 0;
  calls = 0;
  lastFrame = -1;
  /** Of the frames in which it came by itself, and not from an input's listener. */
  readonly own: Pulse["lastBeat"] = { frame: 0, longestGap: 0 };

  note = (): void => {
    this.calls++;
    if (this.lastFrame === activity.frame) return;
    this.lastFrame = activity.frame;
    this.count++;
    if (inputFrame === activity.frame) return;
    if (this.own.frame > 0)
      this.own.longestGap = Math.max(this.own.longestGap, activity.frame - this.own.frame);
    this.own.frame = activity.frame;
  };
}

/** What the game has been doing, on either clock. */
export const activity = { frame: 0, drawn: new Beat(), mutated: new Beat(), looped: new Beat() };
export const noteDraw = activity.drawn.note;

let lastError: { message: string; beat: Beat } | null = null;
/** The first error since the loop's last frame. Later ones, as from each key press, must not hide it. */
let parting: { message: string; frame: number } | null = null;

/** What a player sees says more than a timer that fires and does nothing. */
function mainBeat(): Beat | undefined {
  return [activity.drawn, activity.mutated, activity.looped].find(({ count }) => count >= LOOP_FRAMES);
}

function noteError(message: string): void {
  if (lastError?.message !== message) lastError = { message, beat: new Beat() };
  lastError.beat.note();
  if (!parting || parting.frame < (mainBeat()?.lastFrame ?? 0)) parting = { message, frame: activity.frame };
}

export function trackActivity(): void {
  new MutationObserver(activity.mutated.note).observe(document, {
    attributes: true,
    characterData: true,
    childList: true,
    subtree: true,
  });
  listen(window, ["keydown", "keyup", "pointerdown", "pointerup", "pointermove"], () => {
    inputFrame = activity.frame;
  });
  listen(window, ["error"], (event) => {
    if (event instanceof ErrorEvent) noteError(event.message);
  });
  listen(window, ["unhandledrejection"], (event) => {
    const { reason } = event as PromiseRejectionEvent;
    // The browser's own refusals, such as of sound before a gesture, end nothing.
    if (reason instanceof Error && !(reason instanceof DOMException)) noteError(String(reason));
  });
}

export function loopState(): Pick<Pulse, "loop" | "lastBeat" | "silentFrames" | "fatalError"> {
  const { frame } = activity;
  const beat = mainBeat();
  const loop = !beat ? "none" : frame - beat.lastFrame > SILENT_FRAMES ? "stopped" : "running";
  const stoppedIt =
    beat && loop === "stopped" && parting && Math.abs(parting.frame - beat.lastFrame) <= FATAL_FRAMES;
  const keepsComing =
    lastError && lastError.beat.count >= LOOP_FRAMES && frame - lastError.beat.lastFrame <= FATAL_FRAMES;
  const fatal = stoppedIt ? parting : keepsComing ? lastError : null;
  const lastBeat = (beat ?? activity.looped).own;
  return {
    loop,
    lastBeat,
    silentFrames: frame - lastBeat.frame,
    fatalError: fatal?.message.slice(0, 400) ?? null,
  };
}

/** A layer for effects is only cleared while it is idle; a game's own canvas gets more than that. */
export function keepsDrawing(): boolean {
  const { count, calls } = activity.drawn;
  return count >= LOOP_FRAMES && calls >= 2 * count;
}

export function readRealFrame(): void {
  activity.frame = Math.floor(native.now() / FRAME_MS);
}

/** On the real clock, callbacks are only watched. `afterCallback` runs in the same task as each. */
export function watchRealLoop(afterCallback: () => void): void {
  const watched = (callback: AnyFunction): AnyFunction =>
    function (this: unknown, ...args: unknown[]): void {
      readRealFrame();
      activity.looped.note();
      callback.apply(this, args);
      afterCallback();
    };
  for (const name of ["requestAnimationFrame", "webkitRequestAnimationFrame", "setTimeout", "setInterval"]) {
    patch(
      window,
      name,
      (original) =>
        (callback: unknown, ...rest: unknown[]): number =>
          original.call(
            window,
            typeof callback === "function" ? watched(callback as AnyFunction) : callback,
            ...rest,
          ),
    );
  }
}
