import { makeBadge } from "badge-maker";
import { DAY } from "../values/time";
import type { GameStatus } from "./game-status";

/** How long a verdict stands on the badge of a game that no schedule is checking. */
export const BADGE_LIFE_MS = 7 * DAY;

const GREY = "#5c5f70";
const COLOURS: Record<GameStatus, string> = {
  playable: "#0b7544",
  degraded: "#925600",
  broken: "#bf1f38",
  stale: GREY,
  inconclusive: GREY,
  unchecked: GREY,
  verified: "#3f4bb8",
};

/** It holds no text of a user's or a game's. */
export function badgeSvg(status: GameStatus): string {
  return makeBadge({ label: "playproof", labelColor: "#2b2d38", message: status, color: COLOURS[status] });
}
