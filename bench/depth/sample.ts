import { shuffled } from "@/bench/figures";
import type { Mutant } from "./mutants";

const TRAITS = ["trigger", "kind", "game"] as const;

/** An order in which every beginning is balanced over triggers, kinds and games. */
export function balancedOrder(mutants: Mutant[], seed: number): Mutant[] {
  const waiting = shuffled(mutants, seed, ({ game, name }) => `${game} ${name}`);
  const picked: Mutant[] = [];
  const crowding = (mutant: Mutant): number =>
    picked.flatMap((other) => TRAITS.filter((trait) => other[trait] === mutant[trait])).length;
  while (waiting.length > 0) {
    const scores = waiting.map(crowding);
    picked.push(...waiting.splice(scores.indexOf(Math.min(...scores)), 1));
  }
  return picked;
}
