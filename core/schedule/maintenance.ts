import { DAY, MINUTE, startOf } from "../values/time";
import { firstInstantOf, offsetAt } from "./wall-clock";

/** Times are `HH:MM` on the schedule's clocks. An end at or before the start is on the next day. */
export interface WeeklyWindow {
  /** The days that it starts on, from 0 for Sunday. */
  days: number[];
  start: string;
  end: string;
}

/** Both are `YYYY-MM-DDTHH:MM` on the schedule's clocks. */
export interface SingleWindow {
  from: string;
  to: string;
}

export interface Maintenance {
  timeZone: string;
  windows: (WeeklyWindow | SingleWindow)[];
}

/** More windows in a row than any week of them can hold, so a longer chain has no end. */
const LONGEST_CHAIN = 200;

function sinceMidnight(time: string): number {
  return (Number(time.slice(0, 2)) * 60 + Number(time.slice(3))) * MINUTE;
}

/** The wall times of a window's turns that may touch the day. */
function turnsNear(window: WeeklyWindow | SingleWindow, today: number): number[][] {
  if ("from" in window) return [[Date.parse(`${window.from}Z`), Date.parse(`${window.to}Z`)]];
  const [start, end] = [sinceMidnight(window.start), sinceMidnight(window.end)];
  return [today - DAY, today]
    .filter((day) => window.days.includes(new Date(day).getUTCDay()))
    .map((day) => [day + start, day + end + (end > start ? 0 : DAY)]);
}

/** The latest end of the windows that hold an instant, or the instant itself if none does. */
function endOfWindowsAt({ timeZone, windows }: Maintenance, instant: number): number {
  if (windows.length === 0) return instant;
  const today = startOf(DAY, instant + offsetAt(timeZone, instant));
  const ends = windows
    .flatMap((window) => turnsNear(window, today))
    .map((walls) => walls.map((wall) => firstInstantOf(timeZone, wall)))
    .map(([start = 0, end = 0]) => (start <= instant ? end : instant));
  return Math.max(instant, ...ends);
}

export function inMaintenance(maintenance: Maintenance, instant: number): boolean {
  return endOfWindowsAt(maintenance, instant) > instant;
}

/** The first instant from this one on that no window holds. Null when the windows leave no time free. */
export function firstFreeInstant(maintenance: Maintenance, from: number): number | null {
  let instant = from;
  for (let count = 0; count < LONGEST_CHAIN; count++) {
    const end = endOfWindowsAt(maintenance, instant);
    if (end === instant) return instant;
    instant = end;
  }
  return null;
}
