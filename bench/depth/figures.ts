import { type Count, median } from "@/bench/figures";
import type { Outcome, Player, Result } from "./results";

export const isFlagged = ({ verdict }: Outcome): boolean => verdict === "broken" || verdict === "degraded";

const countOf = (results: Result[], test: (result: Result) => boolean): Count => ({
  hits: results.filter(test).length,
  total: results.length,
});

const intactOf = (all: Result[], { game, player }: Result): Result | undefined =>
  all.find((other) => !other.mutant && other.game === game && other.player === player);

/** A mutant cannot be judged until the same player has played the intact game. */
export const judgedMutants = (all: Result[]): Result[] =>
  all.filter((result) => result.mutant && intactOf(all, result));

export function isCaught(all: Result[], result: Result): boolean {
  const intact = intactOf(all, result);
  if (!intact || !result.mutant || !isFlagged(result)) return false;
  // The random player does not rank its errors, so any new one counts.
  const leading = result.player === "random" ? result.codes : result.codes.slice(0, 1);
  return leading.some((code) => !intact.codes.includes(code));
}

export function caught(
  all: Result[],
  player: Player,
  among: (result: Result) => boolean = () => true,
): Count {
  const mutants = judgedMutants(all).filter((result) => result.player === player && among(result));
  return countOf(mutants, (result) => isCaught(all, result));
}

const intactGames = (all: Result[], player: Player): Result[] =>
  all.filter((result) => !result.mutant && result.player === player);

export const intactFlagged = (all: Result[], player: Player): Count =>
  countOf(intactGames(all, player), isFlagged);

export function replaysSame(all: Result[], player: Player): Count {
  const replayed = all.filter((result) => result.player === player && result.replay && isCaught(all, result));
  return countOf(replayed, ({ replay }) => replay === "same");
}

const hasEnded = ({ reached }: Result): boolean => reached?.includes("ended") ?? false;

const gamesWithEnd = (all: Result[], player: Player): Result[] =>
  intactGames(all, player).filter(({ hasEnd }) => hasEnd);

export const ended = (all: Result[], player: Player): Count => countOf(gamesWithEnd(all, player), hasEnded);

export const restarted = (all: Result[], player: Player): Count =>
  countOf(
    gamesWithEnd(all, player).filter(hasEnded),
    ({ reached }) => reached?.includes("restarted") ?? false,
  );

/** Median seconds over the cases that both players have checked. */
export function pairedSeconds(results: Result[]): { pairs: number; standard: number; release: number } {
  const isSameCase = (a: Result, b: Result): boolean =>
    a.game === b.game && a.mutant?.name === b.mutant?.name;
  const paired = (player: Player, other: Player): number[] =>
    results
      .filter((one) => one.player === player)
      .filter((one) => results.some((two) => two.player === other && isSameCase(one, two)))
      .map(({ seconds }) => seconds);
  const standard = paired("standard", "release");
  return {
    pairs: standard.length,
    standard: median(standard),
    release: median(paired("release", "standard")),
  };
}
