import type { PendingKind } from "./api";
import { listen, native, nextRealFrame, realDelay } from "./native";
import { nextTask } from "./next-task";

interface Pending {
  kind: PendingKind;
  /** For things that end with no event. */
  isOver?: () => boolean;
}

const pending = new Set<Pending>();
let wake: (() => void) | null = null;
let navigating = false;
let needsTask = true;
let needsRealFrame = true;

/** Holds virtual time still until the returned function is called. */
export function hold(kind: PendingKind, isOver?: () => boolean): () => void {
  const entry = { kind, isOver };
  pending.add(entry);
  return (): void => {
    if (!pending.delete(entry)) return;
    needsTask = true;
    wake?.();
  };
}

export function holdFor(kind: PendingKind, promise: unknown): void {
  if (!(promise instanceof native.Promise)) return;
  const release = hold(kind);
  promise.then(release, release);
}

export function holdUntil(
  kind: PendingKind,
  target: EventTarget,
  events: string[],
  isOver?: () => boolean,
): void {
  listen(target, events, hold(kind, isOver));
}

/** The game has posted a message to itself, which must arrive before time moves. */
export function expectTask(): void {
  needsTask = true;
}

/** The game waits for an event that the browser sends only when it renders. */
export function expectRealFrame(): void {
  needsRealFrame = true;
}

/** The page is going to another document, which is to get the frames that are left. */
export function holdForNavigation(): void {
  navigating = true;
  hold("network");
}

export function abandonPending(): void {
  navigating = false;
  pending.clear();
}

/** A page that keeps posting to itself gets this many turns in each frame. */
const TASKS_PER_FRAME = 8;
const POLL_MS = 8;

/** Waits until nothing is under way. Gives what is still pending if the real deadline comes first. */
export async function settle(deadline: number): Promise<PendingKind | null> {
  for (let tasks = 0; ; ) {
    if (navigating) return "network";
    if (needsTask && tasks++ < TASKS_PER_FRAME) {
      needsTask = false;
      await nextTask();
      continue;
    }
    if (pending.size > 0) {
      for (const entry of pending) if (entry.isOver?.()) needsTask = pending.delete(entry);
      if (pending.size === 0) continue;
      if (native.now() > deadline)
        return [...pending].some(({ kind }) => kind === "work") ? "work" : "network";
      await new native.Promise<void>((resolve) => {
        wake = resolve;
        void realDelay(POLL_MS).then(resolve);
      });
      tasks = 0;
      continue;
    }
    if (!needsRealFrame) return null;
    await nextRealFrame();
    needsRealFrame = false;
  }
}
