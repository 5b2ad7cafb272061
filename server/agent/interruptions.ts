export type InterruptionCode = "out-of-time" | "hung" | "tab-crashed" | "browser-lost" | "not-repeatable";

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

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0] ?? "";
}

/** The time that the work in hand may take. Long loops call `check` on each turn. */
export class Deadline {
  private endsAt = Number.POSITIVE_INFINITY;

  constructor(private readonly signal?: AbortSignal) {}

  allow(ms: number): void {
    this.endsAt = performance.now() + ms;
  }

  get remainingMs(): number {
    return this.endsAt - performance.now();
  }

  check(): void {
    this.signal?.throwIfAborted();
    if (this.remainingMs <= 0) throw new Interruption("out-of-time", "The time limit passed.");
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
