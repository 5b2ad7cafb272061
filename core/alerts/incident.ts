import { DAY, HOUR, MINUTE } from "../values/time";

export const INCIDENT_KINDS = ["broken", "degraded", "inconclusive", "stale"] as const;
export type IncidentKind = (typeof INCIDENT_KINDS)[number];

/** Why a game left an incident. `moved`: it still fails, for another cause. `dropped`: it is no longer watched. */
export type Outcome = "recovered" | "moved" | "dropped" | "false-alarm";

/** Games that one fault breaks are not all seen to fail at once: caches hold it back for a while. */
const SAME_EVENT_MS = 30 * MINUTE;
/** The longest that a false alarm mutes a game which never passes. */
export const FALSE_ALARM_MS = 7 * DAY;

/**
 * Whether an open incident with the same cause accounts for a game's failure. A game that was seen to play
 * well after it began has broken anew, and must be heard of: an old incident may not swallow it.
 */
export function accountsFor({ openedAt }: { openedAt: string }, lastGood: number): boolean {
  return lastGood <= Date.parse(openedAt) + SAME_EVENT_MS;
}

/** How an incident ended, from how its games left it. It has recovered only if some game did. */
export function outcomeOf(outcomes: (Outcome | null)[]): Outcome {
  return (["false-alarm", "recovered", "moved"] as const).find((one) => outcomes.includes(one)) ?? "dropped";
}

/** What the incidents can be listed by. One that is `muting` is a closed false alarm that still mutes a game. */
export const INCIDENT_STATES = ["open", "closed", "recovered", "muting"] as const;
export type IncidentState = (typeof INCIDENT_STATES)[number];

const FIRST_UPDATE_MS = 5 * MINUTE;
const LONGEST_UPDATE_MS = 6 * HOUR;

/** How long after its last message a channel that people read may hear of more games. It grows, so that hundreds make a few messages. */
export function pauseBeforeUpdate(updatesSoFar: number): number {
  return Math.min(FIRST_UPDATE_MS * 3 ** updatesSoFar, LONGEST_UPDATE_MS);
}
