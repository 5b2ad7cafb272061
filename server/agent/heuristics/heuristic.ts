import type { Outcome } from "@/core/map/trial-log";

/** `center`, `offset:x,y` in pixels from the surface's centre, or a selector that falls back to the surface. */
export type Target = string;

export type HeuristicAction = {
  /** Game time to let pass after the action. */
  delayMs?: number;
} & (
  | { type: "click"; target: Target; nth?: number }
  | { type: "wheel"; target: Target }
  | { type: "keyboard"; key: string; holdMs?: number }
  | { type: "drag" | "move"; from: Target; to: Target }
  | { type: "wait"; ms: number }
  | { type: "screenshot"; label: string }
);

/** A way to look for a game's controls, as plain data. */
export interface Heuristic {
  name: string;
  /** Words about the game that suggest this heuristic. With none, it suits anything. */
  triggers: string[];
  actions: HeuristicAction[];
  evaluate: {
    /** Game time to let pass before each round of repeating the inputs that had an effect. */
    repeatAfterMs: number[];
    /** Try every action even once play is proved. */
    thorough?: boolean;
  };
}

export interface HeuristicResult {
  success: boolean;
  confidence: number;
  reasoning: string;
  actions: { action: string; outcome: Outcome | "done" | "failed"; error?: string }[];
}
