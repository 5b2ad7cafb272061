/** Worst first. A game has the worst status of its devices, so it is `playable` only when they all are. */
export const GAME_STATUSES = [
  "broken",
  "stale",
  "degraded",
  "inconclusive",
  "unchecked",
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
