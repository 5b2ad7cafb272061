import type { Evidence } from "../evidence/evidence";
import type { Reached } from "../evidence/report";

/** The parts of a game that a run got to, in the order that a player meets them. */
export function reachedIn({ session, tour }: Evidence): Reached[] {
  if (!session) return [];
  const { route, search, play, gameOver } = session;
  const restarted = search.proved && (play?.restarts ?? 0) > 0;
  const parts: [Reached, boolean][] = [
    ["menu", route.steps.length > 0 || search.deadStart !== null || search.sawMenu === true],
    ["play", search.proved],
    ["paused", false],
    ["resumed", false],
    ["ended", search.proved && (gameOver || restarted)],
    ["restarted", restarted],
    ["next-level", false],
  ];
  return parts.flatMap(([name, isReached]) => (isReached || tour?.reached.includes(name) ? [name] : []));
}
