import type { DeclaredControl } from "@/core/input/input-schema";
import type { Heuristic, HeuristicAction } from "./heuristic";

function actionFor({ kind, input }: DeclaredControl): HeuristicAction {
  if (kind === "key") return { type: "keyboard", key: input };
  if (kind === "click" || kind === "touch") return { type: "click", target: input };
  if (kind === "wheel") return { type: "wheel", target: input };
  return { type: kind, from: input, to: "offset:80,20" };
}

/** A heuristic that tries controls which the user, or the game's own instructions, have named. */
export function heuristicFromControls(
  name: string,
  controls: DeclaredControl[],
  thorough = false,
): Heuristic {
  return {
    name,
    triggers: [],
    actions: controls.map(actionFor),
    evaluate: { repeatAfterMs: [0, 400, 1200], thorough },
  };
}
