import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { withCleanUps } from "@/bench/clean-ups";
import { count, positiveCount, runBenchmark } from "@/bench/command-line";
import { machine } from "@/bench/figures";
import { serveGames } from "./games";
import { install, SETUPS, type Setup } from "./installation";
import { violationsOf } from "./invariants";
import { tablesOf } from "./tables";
import { type Outcome, type Plan, runTrial } from "./trial";

const holds = (outcome: Outcome): boolean => Object.values(violationsOf(outcome)).every((n) => n === 0);

async function trySetup(setup: Setup, plan: Plan): Promise<Outcome> {
  // Short, because Chromium puts a socket in it.
  const folder = mkdtempSync(join(tmpdir(), "faults-"));
  const tell = (line: string): void => console.error(`${new Date().toISOString()} ${setup} ${line}`);
  let isKept = true;
  return withCleanUps(async (defer) => {
    defer(() =>
      isKept ? tell(`The logs are in ${folder}`) : rmSync(folder, { recursive: true, force: true }),
    );
    const games = await serveGames();
    const outcome = await runTrial(await install(setup, folder, games, defer), games, plan, tell);
    writeFileSync(join(folder, "outcome.json"), JSON.stringify(outcome));
    isKept = !holds(outcome);
    return outcome;
  });
}

async function main({ setup, ...plan }: Plan & { setup?: Setup }): Promise<void> {
  const outcomes = new Map<Setup, Outcome>();
  for (const one of setup ? [setup] : SETUPS) outcomes.set(one, await trySetup(one, plan));
  console.log(`# Faults\n\nMachine: ${machine()}. Seed: ${plan.seed}\n\n${tablesOf(outcomes)}`);
  if (![...outcomes.values()].every(holds)) throw new Error("An invariant failed.");
}

await runBenchmark(
  new Command("npm run bench:faults --")
    .addOption(new Option("--setup <name>", "only this setup").choices(SETUPS))
    .option("--runs <n>", "runs for each setup, or more until every fault has been made", positiveCount, 100)
    .option("--minutes <n>", "start no run or fault after this long", positiveCount)
    .option("--seed <n>", "the seed for the games, the faults and their moments", count, 1)
    .action(main),
);
