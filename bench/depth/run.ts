import { rm } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Browser } from "playwright-core";
import { withBrowser } from "@/bench/games/agent-runner";
import { type Game, type GameFilter, loadCorpus } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import { appendResult, readResults } from "@/bench/results-file";
import { loadMutants, type Mutant, tamperingFor } from "./mutants";
import { play } from "./players";
import type { Player, Result } from "./results";
import { balancedOrder } from "./sample";
import { verify } from "./verify";

export interface DepthFlags extends GameFilter {
  sample?: number;
  seed: number;
  players: Player[];
  against?: string;
  budget: number;
  concurrency: number;
  out: string;
  verifyOnly?: boolean;
}

interface Case {
  game: Game;
  hasEnd: boolean;
  mutant?: Mutant;
}

type OpenBrowser = () => Promise<Browser>;

const folderOf = ({ game, mutant }: Case, player: Player): string =>
  join("runs", game.id, mutant?.name ?? "intact", player);

/** The verified mutants, each game's intact case before its first mutant. */
async function verifiedCases(browser: OpenBrowser, folder: string, flags: DepthFlags): Promise<Case[]> {
  const games = loadCorpus(folder, flags);
  const candidates = loadMutants().flatMap(({ game: id, hasEnd, mutants }) => {
    const game = games.find((other) => other.id === id);
    return game ? mutants.map((mutant) => ({ game, hasEnd, mutant })) : [];
  });
  if (candidates.length === 0)
    throw new Error(`No game in ${folder} has mutants. See docs/benchmarks/verdicts.md.`);
  const cases: Case[] = [];
  let kept = 0;
  let dropped = 0;
  for (const mutant of balancedOrder(
    candidates.map((one) => one.mutant),
    flags.seed,
  )) {
    if (kept === flags.sample) break;
    const { game, hasEnd } = candidates.find((one) => one.mutant === mutant) as Case;
    const verification = await verify(await browser(), flags.out, game, mutant);
    if (flags.verifyOnly || !verification.kept)
      console.error(
        `${verification.kept ? "kept" : "dropped"} ${game.id} ${mutant.name}: ${verification.detail}`,
      );
    if (!verification.kept) {
      dropped++;
      continue;
    }
    if (!cases.some((one) => one.game === game)) cases.push({ game, hasEnd });
    cases.push({ game, hasEnd, mutant });
    kept++;
  }
  console.error(`Mutants verified: ${kept}. Dropped: ${dropped}. Games: ${cases.length - kept}.`);
  return cases;
}

async function runCase(browser: Browser, one: Case, player: Player, flags: DepthFlags): Promise<Result> {
  const { game, hasEnd, mutant } = one;
  const { budget, seed, against } = flags;
  const folder = join(flags.out, folderOf(one, player));
  await rm(folder, { recursive: true, force: true });
  const outcome = await withGameServer(game, tamperingFor(game, mutant), ({ url }) =>
    play(player, { browser, url, folder, isMutant: mutant !== undefined, budget, seed, against }),
  );
  return {
    player,
    game: game.id,
    split: game.split,
    hasEnd,
    mutant: mutant ? { name: mutant.name, trigger: mutant.trigger, kind: mutant.kind } : null,
    folder: folderOf(one, player),
    ...outcome,
  };
}

export function runDepth(folder: string, flags: DepthFlags): Promise<void> {
  return withBrowser(async (browser) => {
    const cases = await verifiedCases(browser, folder, flags);
    if (flags.verifyOnly) return;
    const done = new Set(readResults<Result>(flags.out).map((result) => result.folder));
    // A case's players follow one another, so that their times meet the same machine.
    const waiting = cases
      .flatMap((one) => flags.players.map((player) => ({ one, player })))
      .filter(({ one, player }) => !done.has(folderOf(one, player)));
    let finished = 0;
    await pLimit(flags.concurrency).map(waiting, async ({ one, player }) => {
      let line: string;
      try {
        const result = await runCase(await browser(), one, player, flags);
        appendResult(flags.out, result);
        const replay = result.replay ? `, replay ${result.replay}` : "";
        line = `${result.verdict}, ${result.codes[0] ?? "no finding"}, ${result.seconds.toFixed(0)} s${replay}`;
      } catch (error) {
        line = `no result, so the same command tries it again: ${(error as Error).message}`;
      }
      console.error(
        `[${++finished}/${waiting.length}] ${one.game.id} ${one.mutant?.name ?? "intact"} ${player}: ${line}`,
      );
    });
  });
}
