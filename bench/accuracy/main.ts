import { InvalidArgumentError, Option } from "commander";
import {
  benchmarkCommand,
  list,
  outOption,
  positiveCount,
  runBenchmark,
  typedPath,
} from "@/bench/command-line";
import { machine } from "@/bench/figures";
import { DEPTHS } from "@/core/evidence/report";
import { CASE_NAMES } from "./cases";
import { HOST_CASES } from "./hosts/cases";
import { judgeAgain } from "./judge-again";
import { modelLines, modelName } from "./model";
import { isTrial, readResults } from "./results";
import type { AccuracyFlags } from "./run";
import { accuracyTables, missesTable } from "./tables";

function caseList(text: string): string[] {
  const known = [...CASE_NAMES, ...Object.keys(HOST_CASES)];
  if (list(text).every((name) => known.includes(name))) return list(text);
  throw new InvalidArgumentError(`The cases are ${known.join(", ")}.`);
}

async function main(
  folder: string | undefined,
  flags: AccuracyFlags & { reportOnly?: boolean; judgeAgain?: boolean; hosts?: boolean },
): Promise<void> {
  const runsNothing = flags.reportOnly || flags.judgeAgain;
  if (!runsNothing) {
    if (!folder) throw new Error("Name the folder of games. See docs/benchmarks.md.");
    if (flags.hosts) return console.log(await (await import("./hosts/run")).runHostCases(folder, flags));
    await (await import("./run")).runAccuracy(folder, flags);
    if (flags.verifyOnly) return;
  }
  const saved = readResults(flags.out).filter(
    (result) =>
      (!flags.split || result.split === flags.split) &&
      (flags.games?.includes(result.game) ?? true) &&
      (flags.cases?.includes(result.case) ?? true),
  );
  const results = flags.judgeAgain ? await judgeAgain(saved, flags.out) : saved;
  if (results.length === 0) throw new Error(`${flags.out} has no such results.`);
  const source = `Results and evidence: ${flags.out}${runsNothing ? "" : `\nMachine: ${machine()}`}`;
  console.log(
    [
      "# Accuracy",
      source,
      ...modelLines(results.filter(isTrial)),
      accuracyTables(results),
      missesTable(results),
    ].join("\n\n"),
  );
}

await runBenchmark(
  benchmarkCommand("accuracy")
    .argument("[folder]", "the folder of games", typedPath)
    .option("--cases <names>", `only these of ${CASE_NAMES.join(", ")}`, caseList)
    .option("--sample <n>", "only this many cases, balanced over faults and games", positiveCount)
    .option("--repeats <n>", "checks of each case", positiveCount, 1)
    .option("--hosts", "the faults of hosts and conditions, in place of the usual cases")
    .option(
      "--model <provider/model>",
      "use this vision model, with the other PLAYPROOF_MODEL_* settings",
      modelName,
    )
    .addOption(new Option("--depth <depth>", "of each check").choices(DEPTHS))
    .option("--busy", "keep every core busy during the checks")
    .option("--concurrency <n>", "checks at once", positiveCount, 1)
    .addOption(outOption("accuracy"))
    .option("--report-only", "print the tables for --out, and run nothing")
    .option("--judge-again", "the same, with each saved check judged again first")
    .option("--verify-only", "verify the cases and run the baselines, but not the agent")
    .option("--reverify", "ignore earlier verification")
    .action(main),
);
