import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { judgedParts } from "@/core/audits/judged-report";
import { browserFolder, withBrowsers } from "@/core/checks/browser-results";
import type { BrowserName } from "@/core/checks/browsers";
import { conditionFolder, withConditions } from "@/core/checks/condition-results";
import type { Condition } from "@/core/checks/conditions";
import type { Report } from "@/core/evidence/report";
import { readEvidence } from "@/server/agent/saved-run";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { concludeChecks } from "./check/conclude";
import type { CheckFlags } from "./check/flags";
import { printReport } from "./check/print-report";
import { UsageError } from "./exit-status";
import { readRun, runsIn } from "./saved-run/read-run";
import { ProgressDisplay } from "./terminal/progress-display";

export type JudgeFlags = Pick<CheckFlags, "json" | "junit" | "failOn">;

async function judgeAgain(dir: string): Promise<Report> {
  await readRun(dir);
  const saved: Report = JSON.parse(await readFile(join(dir, "report.json"), "utf8"));
  const evidence = await readEvidence(folderEvidence(dir));
  if (!evidence) throw new UsageError(`${dir} has no evidence.json that this release can read.`);
  const report = { ...saved, ...judgedParts(evidence) };
  const conditions = (saved.conditions ?? []).map(
    async ({ condition }): Promise<[Condition, Report]> => [
      condition,
      await judgeAgain(join(dir, conditionFolder(condition))),
    ],
  );
  const browsers = (saved.browsers ?? [])
    .slice(1)
    .map(
      async ({ name }): Promise<[BrowserName, Report]> => [
        name,
        await judgeAgain(join(dir, browserFolder(name))),
      ],
    );
  const [under, elsewhere] = await Promise.all([Promise.all(conditions), Promise.all(browsers)]);
  const own = { ...report, durationMs: saved.browsers?.[0]?.durationMs ?? saved.durationMs };
  const all = withBrowsers(under.length > 0 ? withConditions(report, under) : report, elsewhere, own);
  return { ...all, durationMs: saved.durationMs };
}

/** `playproof judge`. Resolves to the exit status. It opens no browser, and changes no file of a run. */
export async function judgeRuns(dirs: string[], flags: JudgeFlags): Promise<number> {
  const reports: Report[] = [];
  for (const dir of dirs) for (const run of await runsIn(dir)) reports.push(await judgeAgain(run));
  const display = new ProgressDisplay();
  for (const report of reports) printReport(report, undefined, flags, display);
  return concludeChecks(reports, flags);
}
