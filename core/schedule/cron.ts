import { type CronExpression, CronExpressionParser } from "cron-parser";
import { DAY } from "../values/time";
import { firstInstantOf, instantsOf, offsetsAround } from "./wall-clock";

/** Gaps are looked for among this many firings, or over this long if they are rare. */
const SAMPLE = { firings: 130, ms: 400 * DAY };
const MAX_REMEMBERED = 500;

/** Stretches of time that end in a firing and hold no other. A schedule's thousands of games share a few. */
let stretches: { key: string; from: number; fire: number }[] = [];

/** Other crons take `@midnight`, and a range of days that ends on Sunday, which the parser knows only as 7. */
function forParser(expression: string): string {
  return expression
    .replace(/^@\w+$/, (name) => name.toLowerCase().replace("@midnight", "@daily"))
    .replace(/\S+$/, (days) => days.replace(/\b(mon|tue|wed|thu|fri|sat|[1-6])-(sun|0)\b/gi, "$1-7"));
}

/** Steps through wall times, which have no daylight saving: `nextFire` applies the zone. */
function wallTimes(expression: string, afterWall: number): CronExpression {
  return CronExpressionParser.parse(forParser(expression), {
    currentDate: afterWall,
    tz: "UTC",
    hashSeed: "playproof",
  });
}

/**
 * The first time after an instant that an expression fires. One that names its hours fires once when the clocks
 * repeat its time, and late when they skip it. One for every hour keeps its pace through both.
 */
export function nextFire(expression: string, timeZone: string, after: number): number {
  const key = `${timeZone} ${expression}`;
  const known = stretches.find((one) => one.key === key && one.from <= after && after < one.fire);
  if (known) return known.fire;
  const fire = searchForFire(expression, timeZone, after);
  const others = stretches.filter((one) => one.key !== key || one.fire !== fire);
  stretches = [{ key, from: after, fire }, ...others.slice(0, MAX_REMEMBERED)];
  return fire;
}

function searchForFire(expression: string, timeZone: string, after: number): number {
  const walls = wallTimes(expression, after + Math.min(...offsetsAround(timeZone, after)));
  const everyHour = walls.fields.hour.values.length === 24;
  let best = Number.POSITIVE_INFINITY;
  for (;;) {
    const wall = walls.next().getTime();
    const instants = everyHour ? instantsOf(timeZone, wall) : [firstInstantOf(timeZone, wall)];
    best = Math.min(best, ...instants.filter((instant) => instant > after));
    // Near a change of the clocks, a later wall time can be an earlier instant.
    if (wall - Math.max(...offsetsAround(timeZone, wall)) >= best) return best;
  }
}

/** The least wall time between two firings. Throws if the expression cannot be read, or never fires. */
export function shortestGap(expression: string): number {
  if (!/^(@\w+|\S+( \S+){4})$/.test(expression)) throw new Error("It needs five fields");
  const walls = wallTimes(expression, Date.UTC(2024, 0, 1));
  const first = walls.next().getTime();
  let shortest = Number.POSITIVE_INFINITY;
  for (let count = 0, last = first; count < SAMPLE.firings && last < first + SAMPLE.ms; count++) {
    const next = walls.next().getTime();
    shortest = Math.min(shortest, next - last);
    last = next;
  }
  return shortest;
}
