import { Command, Option } from "commander";
import { type Defer, withCleanUps } from "@/bench/clean-ups";
import { list, positiveCount, runBenchmark, typedPath } from "@/bench/command-line";
import { machine, table } from "@/bench/figures";
import { loadCorpus } from "@/bench/games/corpus";
import { measureCosts } from "./costs";
import { timeGate } from "./gate";
import { timeLists } from "./lists";
import { compareWithBare } from "./overhead";
import { openSite } from "./site";
import { watchTogether } from "./sockets";
import { sweep } from "./sweep";

const PARTS = ["lists", "overhead", "gate", "sockets", "costs", "sweep"] as const;
type Part = (typeof PARTS)[number];
const RUNS_A_GAME = 200;
const LEAST_GAMES = 500;

interface LoadFlags {
  part?: Part[];
  size: number;
  repeats: number;
  pairs: number;
  sockets: number;
  games: string[];
}

async function measure(folder: string | undefined, flags: LoadFlags, defer: Defer): Promise<void> {
  if (flags.size < LEAST_GAMES) throw new Error(`Use a --size of ${LEAST_GAMES} or more.`);
  const corpus = folder ? loadCorpus(folder, flags) : [];
  const parts = PARTS.filter((part) => flags.part?.includes(part) ?? true);
  const sizeOf = (games: number): { games: number; runs: number } => ({ games, runs: games * RUNS_A_GAME });
  console.error("Seeding");
  const [site, tenth] = await Promise.all([
    openSite(sizeOf(flags.size), defer),
    parts.includes("lists") ? openSite(sizeOf(Math.round(flags.size / 10)), defer) : undefined,
  ]);
  const [{ server_version: version } = {}] = await site.admin`show server_version`;
  const { games, runs } = site.size;
  console.log(`# Load\n\nMachine: ${machine()}, PostgreSQL ${version}. ${games} games and ${runs} runs.\n`);

  const megabytes = (): string => (site.peakBytes() / 1e6).toFixed(0);
  const peaks = [["its start", megabytes()]];
  const work: Record<Part, () => Promise<string> | undefined> = {
    lists: () => tenth && timeLists(tenth, site, flags.repeats).finally(() => tenth.stop()),
    overhead: () => compareWithBare(site, flags.pairs),
    gate: () => timeGate(site, flags.pairs),
    sockets: () => watchTogether(site, flags.sockets),
    sweep: () => (corpus.length > 0 ? sweep(corpus) : Promise.resolve("The sweep needs a folder of games.")),
    costs: () => measureCosts(site, corpus),
  };
  for (const part of parts) {
    console.log(`${await work[part]()}\n`);
    peaks.push([part, megabytes()]);
    console.error(`After ${part}: ${megabytes()} MB`);
  }
  console.log(table(["The web process, after", "Peak MB"], peaks));
}

await runBenchmark(
  new Command("npm run bench:load --")
    .argument("[folder]", "the folder of games, for the costs of real ones", typedPath)
    .addOption(new Option("--part <names...>", "only these parts").choices(PARTS))
    .option("--size <games>", `games to seed, each with ${RUNS_A_GAME} runs`, positiveCount, 5000)
    .option("--repeats <n>", "timed requests for each view", positiveCount, 20)
    .option("--pairs <n>", "checks each way for the overhead, and jobs for the gate", positiveCount, 5)
    .option("--sockets <n>", "sockets that watch the run", positiveCount, 500)
    .option("--games <ids>", "the real games, comma-separated", list, ["2048", "phaser-breakout", "underrun"])
    .action((folder: string | undefined, flags: LoadFlags) =>
      withCleanUps((defer) => measure(folder, flags, defer)),
    ),
);
