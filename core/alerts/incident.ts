import { DAY, MINUTE } from "../time";

export const INCIDENT_KINDS = ["broken", "degraded", "inconclusive", "stale"] as const;
export type IncidentKind = (typeof INCIDENT_KINDS)[number];

/** Why a game left an incident. `moved`: it still fails, for another cause. `dropped`: it is no longer watched. */
export type Outcome = "recovered" | "moved" | "dropped" | "false-alarm";

/** Games that one fault breaks are not all seen to fail at once: caches hold it back for a while. */
const SAME_EVENT_MS = 30 * MINUTE;
export const FALSE_ALARM_MS = 7 * DAY;

interface Earlier {
  openedAt: string;
  closedAt: string | null;
  outcome: Outcome | null;
}

/**
 * Whether an earlier incident with the same cause accounts for a game's failure. A game that was seen to play
 * well after it began has broken anew, and must be heard of: an old incident may not swallow it.
 */
export function accountsFor(
  { openedAt, closedAt, outcome }: Earlier,
  lastGood: number,
  now: number,
): boolean {
  if (closedAt === null) return lastGood <= Date.parse(openedAt) + SAME_EVENT_MS;
  const closed = Date.parse(closedAt);
  return outcome === "false-alarm" && now < closed + FALSE_ALARM_MS && lastGood <= closed + SAME_EVENT_MS;
}

/** How an incident ended, from how its games left it. It has recovered only if some game did. */
export function outcomeOf(outcomes: (Outcome | null)[]): Outcome {
  return (["false-alarm", "recovered", "moved"] as const).find((one) => outcomes.includes(one)) ?? "dropped";
}
