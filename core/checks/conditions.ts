import type { OtherBrowser } from "./browsers";

/** How some players differ from a first visit in a plain browser. */
export const CONDITIONS = [
  "adblock",
  "no-storage",
  "refocus",
  "144hz",
  "slow-network",
  "touch",
  "returning",
  "hidpi",
  "non-latin-keyboard",
  "app-switch",
  "resize",
  "gamepad",
] as const;
export type Condition = (typeof CONDITIONS)[number];

/** Whom each one stands for. */
export const PLAYERS: Record<Condition | OtherBrowser, string> = {
  firefox: "players in Firefox",
  webkit: "players in WebKit",
  adblock: "players with an ad blocker",
  "no-storage": "players whose browser denies storage, as a private window may",
  refocus: "players who click outside the game and come back",
  "144hz": "players with a 144 Hz screen",
  "slow-network": "players on a slow connection",
  touch: "players on a touch screen",
  returning: "returning players",
  hidpi: "players with a dense screen",
  "non-latin-keyboard": "players with a Russian or AZERTY keyboard",
  "app-switch": "players who switch to another window and back",
  resize: "players who resize or turn their screen",
  gamepad: "players with a gamepad",
};
