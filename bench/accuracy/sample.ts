import { shuffled } from "@/bench/figures";
import type { Case } from "./verify";

/** Games that are broken as they stand are a kind of their own, or they would crowd out the intact ones. */
const kindOf = ({ game, name }: Case): string => (game.status === "broken" ? "as found" : name);

/**
 * Picks cases one at a time, from the kind and then the game picked least so far, until `size` have been kept.
 * With the same seed, a larger sample starts with the smaller one.
 */
export async function balancedSample<T>(
  cases: Case[],
  { size, seed }: { size: number; seed: number },
  keep: (candidate: Case) => Promise<T | null>,
): Promise<T[]> {
  const waiting = shuffled(cases, seed, ({ game, name }) => `${game.id} ${name}`);
  const picked: Case[] = [];
  const kept: T[] = [];
  const crowding = (candidate: Case): number =>
    picked.filter((other) => kindOf(other) === kindOf(candidate)).length * cases.length +
    picked.filter((other) => other.game === candidate.game).length;

  while (kept.length < size && waiting.length > 0) {
    const scores = waiting.map(crowding);
    const [next] = waiting.splice(scores.indexOf(Math.min(...scores)), 1) as [Case];
    const result = await keep(next);
    if (result === null) continue;
    picked.push(next);
    kept.push(result);
  }
  return kept;
}
