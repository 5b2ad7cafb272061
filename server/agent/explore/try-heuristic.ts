import type { Gesture } from "@/core/input/gesture";
import { executeHeuristic } from "../heuristics/executor";
import { heuristicFromControls } from "../heuristics/from-controls";
import type { Heuristic } from "../heuristics/heuristic";
import type { Player } from "../trial/player";

/** Runs a heuristic, and logs its result if any of its inputs changed play. */
export async function tryHeuristic(
  player: Player,
  heuristic: Heuristic,
  first: Gesture[] = [],
): Promise<void> {
  const { success, confidence, reasoning, actions } = await executeHeuristic(heuristic, player, first);
  if (!actions.some(({ outcome }) => outcome === "control")) return;
  player.journal.decide(
    `${success ? "Play proved by" : "Not enough from"}: ${heuristic.name}`,
    reasoning,
    confidence,
  );
}

export function tryGestures(player: Player, name: string, gestures: Gesture[]): Promise<void> {
  return tryHeuristic(player, heuristicFromControls(name, []), gestures);
}
