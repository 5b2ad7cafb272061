import type { Reached, ReplayResult, Verdict } from "@/core/evidence/report";
import type { Mutant } from "./mutants";

export const PLAYERS = ["standard", "deep", "release", "random"] as const;
export type Player = (typeof PLAYERS)[number];

export interface Outcome {
  verdict: Verdict;
  /** Finding codes, the leading one first. The random player's are error messages. */
  codes: string[];
  seconds: number;
  reached?: Reached[];
  /** Only for a mutant whose leading finding has steps. */
  replay?: ReplayResult["outcome"];
}

export interface Result extends Outcome {
  player: Player;
  game: string;
  split: string;
  hasEnd: boolean;
  /** Null for the intact game. */
  mutant: Pick<Mutant, "name" | "trigger" | "kind"> | null;
  /** The run's evidence, from the output folder. */
  folder: string;
}
