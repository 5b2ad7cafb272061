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
const LABEL = "playproof";

const widthOf = (word: string): number => Math.round(word.length * 6.2) + 14;

/** It holds no text of a user's or a game's. */
export function badgeSvg(status: GameStatus): string {
  const [left, right] = [widthOf(LABEL), widthOf(status)];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${LABEL}: ${status}">
<clipPath id="round"><rect width="${left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="${left}" height="20" fill="#2b2d38"/><rect x="${left}" width="${right}" height="20" fill="${COLOURS[status]}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle"><text x="${left / 2}" y="14">${LABEL}</text><text x="${left + right / 2}" y="14">${status}</text></g>
</svg>
`;
}
