import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { statusOfReport, worstStatus } from "@/core/gate/apply-gate";
import type { Job } from "../ci/environment";
import { EXIT_FOR } from "../exit-status";
import { tally } from "../terminal/summary";
import type { Checked } from "./checked";
import type { CheckFlags } from "./flags";
import { junitXml } from "./junit";
import { headlineOf, markdownOf } from "./markdown";

async function save(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}

/** Sums up reports that have been printed, wherever that was asked for, and gives the exit status. */
export async function concludeChecks(
  checks: Checked[],
  flags: Pick<CheckFlags, "json" | "junit" | "summary" | "game" | "statusName">,
  { summaryFile, forge, commit, url }: Job = {},
): Promise<number> {
  const reports = checks.map(({ report }) => report);
  const status = worstStatus(reports.map(statusOfReport));
  if (flags.junit) await save(flags.junit, junitXml(reports));
  if (flags.summary) await save(flags.summary, markdownOf(checks));
  if (summaryFile) await appendFile(summaryFile, markdownOf(checks));
  if (forge && commit) {
    const { tellForge } = await import("../ci/tell-forge");
    await tellForge(forge, {
      name: flags.statusName ?? (flags.game ? `playproof/${flags.game}` : "playproof"),
      commit,
      status,
      headline: headlineOf(reports),
      comment: markdownOf(checks),
      url: checks.find(({ report }) => statusOfReport(report) === status)?.pageUrl ?? url,
    });
  }
  if (!flags.json && reports.length > 1) process.stdout.write(tally(reports));
  return EXIT_FOR[status];
}
