import { type CronExpression, CronExpressionParser } from "cron-parser";
import { firstInstantOf, instantsOf, offsetsAround } from "./wall-clock";

/** Enough to meet every pair of neighbouring minutes, hours and weekdays that is closer than an hour or a week. */
const GAP_SAMPLES = 130;

/** Steps through wall times, which have no daylight saving: `nextFire` applies the zone. */
function wallTimes(expression: string, afterWall: number): CronExpression {
  return CronExpressionParser.parse(expression, { currentDate: afterWall, tz: "UTC", hashSeed: "playproof" });
}

/**
 * The first time after an instant that an expression fires. One that names its hours fires once when the clocks
 * repeat its time, and late when they skip it. One for every hour keeps its pace through both.
 */
export function nextFire(expression: string, timeZone: string, after: number): number {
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
  const times = Array.from({ length: GAP_SAMPLES }, () => walls.next().getTime());
  return Math.min(...times.slice(1).map((time, index) => time - (times[index] ?? 0)));
}
