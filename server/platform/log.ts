import { type Logger, pino } from "pino";
import type { Config } from "./config";

export type Log = Logger;

export function createLog(level: Config["logLevel"]): Log {
  return pino({
    level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: (error: unknown) => pino.stdSerializers.err(withoutParameters(error)) },
  });
}

/** Drizzle puts a failed query's parameters, such as a password hash, in its error. Its cause has none. */
function withoutParameters(error: unknown): Error {
  if (!(error instanceof Error)) return new Error(JSON.stringify(error));
  return "params" in error && error.cause instanceof Error ? plain(error.cause) : error;
}

function plain(error: Error): Error {
  return Object.assign(new Error(error.message), { stack: error.stack });
}
