import { InvalidArgumentError } from "commander";
import {
  benchmarkCommand,
  list,
  outOption,
  positiveCount,
  runBenchmark,
  typedPath,
} from "@/bench/command-line";
import { machine } from "@/bench/figures";
import { readResults } from "@/bench/results-file";
import { PLAYERS, type Player, type Result } from "./results";
import type { DepthFlags } from "./run";
import { depthTables } from "./tables";

type Flags = Omit<DepthFlags, "players"> & { players?: Player[]; reportOnly?: boolean };

function playerList(text: string): Player[] {
  const players = PLAYERS.filter((player) => list(text).includes(player));
  if (players.length === new Set(list(text)).size) return players;
  throw new InvalidArgumentError(`The players are ${PLAYERS.join(", ")}.`);
}

async function main(folder: string | undefined, flags: Flags): Promise<void> {
  if (!flags.reportOnly) {
    if (!folder) throw new Error("Name the folder of games. See docs/benchmarks.md.");
    const players = flags.players ?? PLAYERS.filter((player) => player !== "release" || flags.against);
    if (players.includes("release") && !flags.against)
      throw new Error("Name a checkout for the release player with --against.");
    await (await import("./run")).runDepth(folder, { ...flags, players });
    if (flags.verifyOnly) return;
  }
  const results = readResults<Result>(flags.out).filter(
    ({ split, game, player }) =>
      (!flags.split || split === flags.split) &&
      (flags.games?.includes(game) ?? true) &&
      (flags.players?.includes(player) ?? true),
  );
  if (results.length === 0) throw new Error(`${flags.out} has no such results.`);
  const source = `Results and evidence: ${flags.out}${flags.reportOnly ? "" : `\nMachine: ${machine()}`}`;
  console.log(["# Depth", source, depthTables(results)].join("\n\n"));
}

await runBenchmark(
  benchmarkCommand("depth")
    .argument("[folder]", "the folder of games", typedPath)
    .option("--sample <n>", "only this many mutants, balanced over triggers, kinds and games", positiveCount)
    .option("--players <names>", `only these of ${PLAYERS.join(", ")}`, playerList)
    .option("--against <checkout>", "the checkout whose command line is the release player", typedPath)
    .option("--budget <seconds>", "wall time for deep play and for the random player", positiveCount, 120)
    .option("--concurrency <n>", "runs at once", positiveCount, 1)
    .addOption(outOption("depth"))
    .option("--report-only", "print the tables for --out, and run nothing")
    .option("--verify-only", "verify the mutants, and run no player")
    .action(main),
);
