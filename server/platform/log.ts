import { type Logger, pino } from "pino";
import type { Config } from "./config";

export type Log = Logger;

export function createLog(level: Config["logLevel"]): Log {
  return pino({
    level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: describeError },
  });
}

interface Failure {
  message?: string;
  code?: string;
  stack?: string;
  cause?: unknown;
  params?: unknown;
}

/** Only these fields: database errors also carry their connection, with its settings. */
function describeError(error: unknown): Failure {
  const { message = String(error), code, stack, cause, params }: Failure = Object(error);
  // Drizzle's own message lists the query's parameters, such as a password hash.
  if (params && cause) return describeError(cause);
  return { message, code, stack, cause: cause instanceof Error ? describeError(cause) : undefined };
}
