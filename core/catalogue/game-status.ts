/** Worst first. A game has the worst status of its devices, so it is `playable` only when they all are. `verified` is a person's word, where the checks say less. */
export const GAME_STATUSES = [
  "broken",
  "stale",
  "degraded",
  "inconclusive",
  "unchecked",
  "verified",
  "playable",
] as const;
export type GameStatus = (typeof GAME_STATUSES)[number];

/** What started a run. */
export const TRIGGERS = [
  "manual",
  "api",
  "bulk",
  "schedule",
  "probe",
  "confirmation",
  "recheck",
  "trial",
] as const;
export type Trigger = (typeof TRIGGERS)[number];
