import { seededRandom } from "../maths/random";
import { HOUR, MINUTE, startOf } from "../values/time";
import { nextFire, shortestGap } from "./cron";
import { firstFreeInstant, inMaintenance, type Maintenance } from "./maintenance";

/** An interval spreads its games over its whole length; a cron expression, over the minutes after it fires. */
export type Cadence = { everyMinutes: number } | { cron: string; spreadMinutes: number };

export interface Timetable extends Maintenance {
  cadence: Cadence;
}

/** Where in the spread a check falls, from 0 to 1. It never changes, so each game is checked at an even pace. */
export function phaseOf(key: string): number {
  let hash = 0;
  for (const character of key) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return seededRandom(hash)();
}

function spreadOf(cadence: Cadence): number {
  return ("cron" in cadence ? cadence.spreadMinutes : cadence.everyMinutes) * MINUTE;
}

/** A check's first turn after an instant. Missed turns are not among the answers, so downtime costs one catch-up. */
export function nextDue(timetable: Timetable, phase: number, after: number): number | null {
  const { cadence, timeZone } = timetable;
  const spread = spreadOf(cadence);
  const offset = Math.floor(phase * spread);
  const fire =
    "cron" in cadence
      ? nextFire(cadence.cron, timeZone, after - offset)
      : startOf(spread, after - offset) + spread;
  return outsideMaintenance(timetable, phase, fire + offset);
}

/** A turn that falls in maintenance is made afterwards, spread again so that the end of a window is no rush. */
export function outsideMaintenance(timetable: Timetable, phase: number, turn: number): number | null {
  const free = firstFreeInstant(timetable, turn);
  if (free === null || free === turn) return free;
  const spreadOut = free + Math.floor(phase * Math.min(spreadOf(timetable.cadence), HOUR));
  return inMaintenance(timetable, spreadOut) ? free : spreadOut;
}

/** When the next rounds of checks begin. */
export function nextRounds(timetable: Timetable, after: number, count: number): number[] {
  const next = count > 0 ? nextDue(timetable, 0, after) : null;
  return next === null ? [] : [next, ...nextRounds(timetable, next, count - 1)];
}

/** How late a verdict may be before its game is stale: half the time between checks, within reason. */
export function graceMinutesOf(cadence: Cadence): number {
  const minutes = shortestInterval(cadence) / MINUTE;
  return Math.round(Math.min(Math.max(minutes / 2, 10), 6 * 60));
}

/** The first turn of any check, given each one's phase. A round may be under way, and then it is the next in that. */
export function firstDue(timetable: Timetable, phases: number[], after: number): number | null {
  const spread = spreadOf(timetable.cadence);
  const begun = nextDue({ ...timetable, windows: [] }, 0, after - spread) ?? after;
  const sorted = phases.toSorted((a, b) => a - b);
  const candidates = [sorted[0], sorted.find((phase) => begun + Math.floor(phase * spread) > after)];
  const turns = candidates.flatMap((phase) =>
    phase === undefined ? [] : (nextDue(timetable, phase, after) ?? []),
  );
  return turns.length > 0 ? Math.min(...turns) : null;
}

export function shortestInterval(cadence: Cadence): number {
  return "cron" in cadence ? shortestGap(cadence.cron) : cadence.everyMinutes * MINUTE;
}
