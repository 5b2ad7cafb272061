export type RefusalCode =
  | "BAD_REQUEST"
  | "UNAUTHORIZED"
  | "PAYLOAD_TOO_LARGE"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "CONFLICT"
  | "TOO_MANY_REQUESTS"
  | "SERVICE_UNAVAILABLE";

/** A request that cannot be met. Its message is written for the person who made it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    message: string,
    /** Set when the same request may succeed after a wait. */
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** By name, because the server and Next.js each have their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

/** The first row. Another workspace's row is as absent as one that never was. */
export function found<Row>(rows: Row[], subject: string): Row {
  const [row] = rows;
  if (!row) throw new Refusal("NOT_FOUND", `There is no such ${subject}.`);
  return row;
}

/** Runs a parser that throws in plain words. */
export function orBadRequest<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw new Refusal("BAD_REQUEST", (error as Error).message);
  }
}

/** For a `catch`: puts the breach of a named constraint in plain words. */
export function refuseOn(constraint: string, message: string): (error: unknown) => never {
  return (error) => {
    const cause = (error as { cause?: { constraint?: string; constraint_name?: string } }).cause;
    const breached = cause?.constraint ?? cause?.constraint_name;
    throw breached === constraint ? new Refusal("CONFLICT", message) : error;
  };
}
