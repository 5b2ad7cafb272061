import { crowding } from "./crowding";

/** `budget-spent` and `time-is-up` come between two trials, so work can go on from them. `out-of-time` comes anywhere. */
export type InterruptionCode =
  | "budget-spent"
  | "time-is-up"
  | "out-of-time"
  | "hung"
  | "tab-crashed"
  | "browser-lost"
  | "not-repeatable"
  | "needs-socket";

/** Ends the work in hand. Unlike the failure of one action, it is never swallowed. */
export class Interruption extends Error {
  constructor(
    readonly code: InterruptionCode,
    message: string,
  ) {
    super(message);
  }
}

export function isInterruption(error: unknown, ...codes: InterruptionCode[]): error is Interruption {
  return error instanceof Interruption && (codes.length === 0 || codes.includes(error.code));
}

/** It cost one page or its time. With a lost browser, or any other error, the run cannot go on. */
export function isSurvivable(error: unknown): error is Interruption {
  return isInterruption(error) && error.code !== "browser-lost";
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0] ?? "";
}

/** A trial that is under way when time runs out gets this long to end. */
const GRACE_MS = 20_000;

/** The time that the work in hand may take. */
export class Deadline {
  private endsAt = Number.POSITIVE_INFINITY;

  constructor(private readonly signal?: AbortSignal) {}

  allow(ms: number): void {
    this.endsAt = performance.now() + ms;
  }

  /** Does work that sets limits of its own, and whose time is not counted against this one. */
  async aside<T>(work: () => Promise<T>): Promise<T> {
    const leftMs = this.endsAt - performance.now();
    return work().finally(() => this.allow(leftMs));
  }

  /** For a moment at which nothing is half done. */
  checkBetweenSteps(): void {
    this.check();
    if (performance.now() > this.endsAt) throw new Interruption("time-is-up", "The time limit passed.");
  }

  /** For each turn of a long loop. */
  check(): void {
    this.signal?.throwIfAborted();
    const overdueMs = performance.now() - this.endsAt;
    if (overdueMs > GRACE_MS && overdueMs > GRACE_MS * crowding())
      throw new Interruption("out-of-time", "The time limit passed.");
  }
}

/** Settles as the promise does, or as `late` does once the time has passed. */
export async function within<T>(ms: number, promise: Promise<T>, late: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  try {
    return await Promise.race([promise, timeout.then(late)]);
  } finally {
    clearTimeout(timer);
  }
}
