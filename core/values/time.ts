export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function iso(ms: number): string {
  return new Date(ms).toISOString();
}

/** The start of the hour or UTC day, given its length. */
export function startOf(spanMs: number, ms: number): number {
  return Math.floor(ms / spanMs) * spanMs;
}

/** The start of the calendar month, in UTC. */
export function startOfMonth(ms: number): number {
  const date = new Date(ms);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth());
}
