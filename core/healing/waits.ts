import type { Device } from "../evidence/report";
import type { HealingContext } from "./settings";

/** Twice the time, and more where there is a known reason for slowness. Null once it is at the cap. */
export function longerWait(
  timeoutMs: number,
  { device, isThrottled }: { device: Device; isThrottled: boolean },
  context: HealingContext,
): { ms: number; reasons: string[] } | null {
  const factors = (
    [
      [isThrottled, context.slow_connection_multiplier, "a slow connection"],
      [context.peakHours, context.peak_hours_multiplier, "peak hours"],
      [device === "mobile", context.mobile_multiplier, "the mobile profile"],
    ] as const
  ).filter(([applies]) => applies);
  const wanted = factors.reduce((ms, [, factor]) => ms * factor, 2 * timeoutMs);
  const ms = Math.min(context.max_timeout_ms, Math.round(wanted));
  return ms > timeoutMs
    ? { ms, reasons: factors.map(([, factor, cause]) => `Times ${factor} for ${cause}.`) }
    : null;
}
