import { FRAME_MS } from "@/core/input/gesture";
import { type AnyFunction, patchProperty } from "./patch";

interface Timer {
  due: number;
  every: number | null;
  depth: number;
  run: () => void;
}

/** Games treat a time stamp of zero as "not started". */
const START_MS = 100;
/** A loop that polls the clock would never end, so time creeps after this many reads in a frame. */
const FREE_READS = 20_000;
const CREEP_MS = 0.05;
/** Promise chains this deep finish between two callbacks, as they all would in a real browser. */
const MICROTASK_TURNS = 6;

const timers = new Map<number, Timer>();
const frameCallbacks = new Map<number, FrameRequestCallback>();
let now = START_MS;
/** Frames of 60 Hz that have passed, and how many of them one frame of the display lasts. */
let frame = 0;
let pace = 1;
let lastId = 0;
let reads = 0;
let depth = 0;

export function virtualNow(): number {
  return now;
}

export function setRefreshRate(hertz: number): void {
  pace = 1000 / FRAME_MS / hertz;
}

export function frameLengthMs(): number {
  return pace * FRAME_MS;
}

function readClock(): number {
  if (++reads > FREE_READS) now += CREEP_MS;
  return now;
}

/** As in the HTML standard, deeply nested timers wait at least 4 ms. */
function clamp(delay: number, nesting: number): number {
  return Math.max(delay, nesting > 5 ? 4 : 0);
}

export function schedule(run: () => void, delay: number, repeats = false): number {
  const wait = Math.max(0, delay | 0);
  timers.set(++lastId, {
    due: now + clamp(wait, depth),
    every: repeats ? wait : null,
    depth: depth + 1,
    run,
  });
  return lastId;
}

export function cancel(id: unknown): void {
  timers.delete(Number(id));
}

function earliestDue(limit: number): [number, Timer] | undefined {
  let earliest: [number, Timer] | undefined;
  for (const entry of timers) {
    if (entry[1].due <= limit && (!earliest || entry[1].due < earliest[1].due)) earliest = entry;
  }
  return earliest;
}

async function invoke(callback: () => void): Promise<void> {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
  depth = 0;
  for (let turn = 0; turn < MICROTASK_TURNS; turn++) await undefined;
}

/** Runs one frame's timers, then its animation callbacks. Tells whether any of the game's code ran. */
export async function runFrame(): Promise<boolean> {
  frame += pace;
  return runUntil(Math.max(START_MS + frame * FRAME_MS, now + 1));
}

/** Time passes with the page frozen. Each timer that it has missed then fires once. */
export function leap(ms: number): void {
  frame += ms / FRAME_MS;
  now += ms;
  for (const timer of timers.values()) timer.due = Math.max(timer.due, now);
}

export function hasWorkLeft(): boolean {
  return timers.size + frameCallbacks.size > 0;
}

/** The same, for a worker, which is told the page's time. If none has passed, no frame has. */
export async function runUntil(end: number): Promise<boolean> {
  const isFrame = end > now;
  let ran = isFrame && frameCallbacks.size > 0;
  reads = 0;
  for (let next = earliestDue(end); next; next = earliestDue(end)) {
    const [id, timer] = next;
    now = Math.max(now, timer.due);
    depth = timer.depth;
    if (timer.every === null) timers.delete(id);
    else timer.due = now + clamp(timer.every, ++timer.depth);
    ran = true;
    await invoke(timer.run);
  }
  now = Math.max(now, end);
  const stamp = now;
  for (const [id, callback] of isFrame ? [...frameCallbacks] : []) {
    if (frameCallbacks.delete(id)) await invoke(() => callback.call(self, stamp));
  }
  return ran;
}

function virtualDate(epochMs: number): DateConstructor {
  const current = (): number => Math.floor(epochMs + readClock());
  const RealDate = Date;
  RealDate.now = current;
  return new Proxy(RealDate, {
    construct: (target, args, newTarget): Date =>
      Reflect.construct(target, args.length ? args : [current()], newTarget),
    apply: (): string => new RealDate(current()).toString(),
  });
}

function timerFunction(repeats: boolean): AnyFunction {
  return (handler: unknown, delay: number, ...args: unknown[]): number =>
    schedule(
      // Old games pass source text, which a timer runs in the global scope.
      typeof handler === "function" ? () => handler.apply(self, args) : () => self.eval(String(handler)),
      delay,
      repeats,
    );
}

export function installClock(epochMs: number, startMs = START_MS): void {
  now = startMs;
  const requestFrame = (callback: FrameRequestCallback): number => {
    frameCallbacks.set(++lastId, callback);
    return lastId;
  };
  const cancelFrame = (id: number): void => void frameCallbacks.delete(id);
  Object.assign(self, {
    Date: virtualDate(epochMs),
    setTimeout: timerFunction(false),
    setInterval: timerFunction(true),
    clearTimeout: cancel,
    clearInterval: cancel,
    requestAnimationFrame: requestFrame,
    webkitRequestAnimationFrame: requestFrame,
    cancelAnimationFrame: cancelFrame,
    webkitCancelAnimationFrame: cancelFrame,
    requestIdleCallback: (callback: IdleRequestCallback): number =>
      schedule(
        () => callback({ didTimeout: false, timeRemaining: () => Math.max(0, 10 - reads++) }),
        FRAME_MS,
      ),
    cancelIdleCallback: cancel,
  });
  Performance.prototype.now = readClock;
  patchProperty(Performance.prototype, "timeOrigin", { get: () => epochMs });
  // A worker has neither of these.
  patchProperty(self.PerformanceTiming?.prototype ?? {}, "navigationStart", { get: () => epochMs });
  patchProperty(self.AnimationTimeline?.prototype ?? {}, "currentTime", { get: virtualNow });

  const stamps = new WeakMap<Event, number>();
  patchProperty<Event, number>(Event.prototype, "timeStamp", {
    get(event): number {
      if (!stamps.has(event)) stamps.set(event, now);
      return stamps.get(event) ?? now;
    },
  });
}
