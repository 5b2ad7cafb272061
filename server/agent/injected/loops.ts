import { mix } from "./hash";
import { type AnyFunction, patch } from "./patch";

interface Waiting {
  callback: AnyFunction;
  cancel(): void;
}

const SCHEDULERS = [
  ["setInterval", "clearInterval"],
  ["setTimeout", "clearTimeout"],
  ["requestAnimationFrame", "cancelAnimationFrame"],
] as const;
const MAX_SOURCE_LENGTH = 2000;

/** The stepped clock gives timers and frames their ids from one series. */
const waiting = new Map<number, Waiting>();

/** A new game makes its closures anew, so a callback is known by its source. */
function nameOf(callback: AnyFunction): string {
  const source = `${callback.name} ${callback}`.slice(0, MAX_SOURCE_LENGTH);
  return String([...source].reduce((hash, character) => mix(hash, character.charCodeAt(0)), 0));
}

export function trackLoops(): void {
  for (const [schedule, cancel] of SCHEDULERS) {
    patch(window, schedule, (original) => (callback: unknown, ...rest: unknown[]): number => {
      if (typeof callback !== "function") return original(callback, ...rest);
      const run = function (this: unknown, ...args: unknown[]): unknown {
        if (schedule !== "setInterval") waiting.delete(id);
        return callback.apply(this, args);
      };
      const id: number = original(run, ...rest);
      waiting.set(id, { callback: callback as AnyFunction, cancel: () => window[cancel](id) });
      return id;
    });
    patch(window, cancel, (original) => (id: number): void => {
      waiting.delete(Number(id));
      original(id);
    });
  }
}

/** How many times each callback is waiting to be called. */
export function countLoops(): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of [...waiting.values()].map(({ callback }) => nameOf(callback)))
    counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** Cancels the oldest call of each. */
export function dropLoops(names: string[]): void {
  for (const name of names) [...waiting.values()].find(({ callback }) => nameOf(callback) === name)?.cancel();
}
