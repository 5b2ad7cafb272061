import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Option } from "commander";
import { benchmarkCommand, count, runBenchmark, typedPath } from "@/bench/command-line";
import { machine, shuffled } from "@/bench/figures";
import { withBrowser } from "@/bench/games/agent-runner";
import { type GameFilter, loadCorpus } from "@/bench/games/corpus";
import { DEPTHS, type Depth } from "@/core/evidence/report";
import { compareCheckouts } from "./against";
import { measureMemory } from "./memory";
import { repeatTables } from "./repeat-tables";
import { type RepeatTiming, timeRepeats } from "./repeats";
import { memoryTable, timingTables } from "./tables";
import { type GameTiming, timeGame } from "./time-game";

interface SpeedFlags extends GameFilter {
  sample?: number;
  seed: number;
  memoryRuns: number;
  against?: string;
  depth?: Depth;
  scheduled?: boolean;
}

async function main(folder: string, flags: SpeedFlags): Promise<void> {
  const healthy = loadCorpus(folder, flags).filter(({ status }) => status === "plays");
  const games = shuffled(healthy, flags.seed, ({ id }) => id).slice(0, flags.sample);
  if (flags.against && !flags.scheduled) {
    const comparison = await compareCheckouts(games, flags.against, flags.depth);
    return console.log(`# Speed\n\nMachine: ${machine()}\n\n${comparison}`);
  }
  const scratch = mkdtempSync(join(tmpdir(), "playproof-speed-"));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

  await withBrowser(async (browser) => {
    console.log(`# Speed\n\nMachine: ${machine()}, Chromium ${(await browser()).version()}\n`);
    console.error("Warming up");
    await measureMemory(await browser(), 1, scratch);

    const timings: GameTiming[] = [];
    const repeats: RepeatTiming[] = [];
    for (const [index, game] of games.entries()) {
      console.error(`[${index + 1}/${games.length}] ${game.id}`);
      if (flags.scheduled) {
        repeats.push(await timeRepeats(await browser(), game, scratch, flags.against));
        console.error(JSON.stringify(repeats.at(-1)));
      } else timings.push(await timeGame(await browser(), game, scratch));
    }
    if (repeats.length > 0) console.log(`${repeatTables(repeats)}\n`);
    if (timings.length > 0) console.log(`${timingTables(timings)}\n`);
    if (flags.memoryRuns > 0)
      console.log(
        memoryTable(await measureMemory(await browser(), flags.memoryRuns, scratch, flags.scheduled)),
      );
  });
}

await runBenchmark(
  benchmarkCommand("speed")
    .argument("<folder>", "the folder of games", typedPath)
    .option("--sample <n>", "time only this many games; 0 skips the timing", count)
    .option("--memory-runs <n>", "checks for the memory figure; 0 skips it", count, 200)
    .option("--against <checkout>", "compare first checks with another checkout's, and no more", typedPath)
    .option("--scheduled", "time the repeats that a schedule makes, with --against beside those of version 1")
    .addOption(new Option("--depth <depth>", "of this checkout's checks, with --against").choices(DEPTHS))
    .action(main),
);
