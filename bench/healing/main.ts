import { Command, Option } from "commander";
import { count, outOption, positiveCount, runBenchmark, typedPath } from "@/bench/command-line";
import { machine } from "@/bench/figures";
import { SPLITS } from "@/bench/games/corpus";
import { CASES, sampleOf } from "./cases";
import { type Result, readResults } from "./results";
import type { RunFlags } from "./run";
import { healingTables } from "./tables";

interface Flags extends RunFlags {
  split?: string;
  only?: string;
  sample?: number;
  seed: number;
  reportOnly?: boolean;
}

async function main(folder: string | undefined, flags: Flags): Promise<void> {
  const pattern = new RegExp(flags.only ?? "");
  const matching = CASES.filter(
    ({ name, subject }) => pattern.test(name) && (!flags.split || subject.split === flags.split),
  );
  if (matching.length === 0) throw new Error(`No case matches. Names are like ${CASES[0]?.name}.`);
  const cases = flags.sample ? sampleOf(matching, flags.sample, flags.seed) : matching;
  const results = (): Result[] =>
    readResults(flags.out).filter((result) => cases.some(({ name }) => name === result.name));
  if (!flags.reportOnly) {
    if (!folder) throw new Error("Name the folder of games. See docs/benchmarks.md.");
    const done = new Set(results().map(({ name }) => name));
    const left = cases.filter(({ name }) => !done.has(name));
    await (await import("./run")).runCases(left, folder, flags);
  }
  if (results().length === 0) throw new Error(`${flags.out} has no such results.`);
  const source = `Results and evidence: ${flags.out}${flags.reportOnly ? "" : `\nMachine: ${machine()}`}`;
  console.log(["# Healing", source, healingTables(results())].join("\n\n"));
}

await runBenchmark(
  new Command("npm run bench:healing --")
    .argument("[folder]", "the folder of games", typedPath)
    .addOption(new Option("--split <split>", "only these pages").choices(SPLITS))
    .option("--only <pattern>", "only the cases whose names match")
    .option("--sample <n>", "only this many cases, balanced over types", positiveCount)
    .option("--seed <n>", "the seed for --sample", count, 1)
    .option("--concurrency <n>", "controls at once", positiveCount, 4)
    .addOption(outOption("healing"))
    .option("--report-only", "print the tables for --out, and run nothing")
    .option("--no-baselines", "run no baseline that is not cached")
    .option("--reverify", "run the baselines again")
    .action(main),
);
