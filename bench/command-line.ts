import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { SPLITS } from "./games/corpus";

export const list = (text: string): string[] => text.split(",").map((item) => item.trim());

/** `npm run` moves to the package's root, but typed paths start from where it was called. */
export const typedPath = (text: string): string => resolve(process.env.INIT_CWD ?? "", text);

export function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Use a whole number.");
  return Number(text);
}

export function positiveCount(text: string): number {
  if (count(text) === 0) throw new InvalidArgumentError("Use 1 or more.");
  return Number(text);
}

export function outOption(benchmark: string): Option {
  const stamp = new Date().toISOString().replace(/\W/g, "-");
  return new Option("--out <dir>", "keep results and evidence here, and resume from what is there")
    .argParser(typedPath)
    .default(resolve(".playproof/bench", `${benchmark}-${stamp}`));
}

/** With the options that choose among the games of a folder. */
export function benchmarkCommand(name: string): Command {
  return new Command(`npm run bench:${name} --`)
    .addOption(new Option("--split <split>", "only this part of the corpus").choices(SPLITS))
    .option("--games <ids>", "only these games, comma-separated", list)
    .option("--seed <n>", "the seed for --sample", count, 1);
}

export async function runBenchmark(command: Command): Promise<void> {
  try {
    await command.parseAsync();
    process.exit(0);
  } catch (error) {
    console.error(`error: ${(error as Error).message}`);
    process.exit(1);
  }
}
