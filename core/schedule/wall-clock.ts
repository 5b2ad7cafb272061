import { DAY } from "../values/time";

// A "wall time" is what a zone's clocks show, held as the milliseconds at which UTC's clocks show the same.

const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone.toLowerCase()) ??
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone.toLowerCase(), format);
  return format;
}

export function isTimeZone(name: string): boolean {
  try {
    formatFor(name);
    return true;
  } catch {
    return false;
  }
}

/** How far a zone's clocks are ahead of UTC at an instant. */
export function offsetAt(timeZone: string, instant: number): number {
  const [, sign, hours = 0, minutes = 0] =
    /GMT([+-])(\d+):(\d+)/.exec(formatFor(timeZone).format(instant)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** The zone's offsets before and after a time. They differ only when the clocks change near it. */
export function offsetsAround(timeZone: string, time: number): [before: number, after: number] {
  return [offsetAt(timeZone, time - DAY), offsetAt(timeZone, time + DAY)];
}

/** When the clocks show a wall time, in order: twice if they go back over it, never if they skip it. */
export function instantsOf(timeZone: string, wall: number): number[] {
  const [before, after] = offsetsAround(timeZone, wall);
  if (before === after) return [wall - before];
  return [wall - before, wall - after].filter((instant) => instant + offsetAt(timeZone, instant) === wall);
}

/** The first time that the clocks show a wall time, or would have if they had not skipped it. */
export function firstInstantOf(timeZone: string, wall: number): number {
  return instantsOf(timeZone, wall)[0] ?? wall - offsetAt(timeZone, wall - DAY);
}
