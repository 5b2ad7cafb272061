import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { judgedParts } from "@/core/audits/judged-report";
import { variantFolder, withVariants } from "@/core/checks/variant-results";
import { isBrowser, type Variant } from "@/core/checks/variants";
import type { Report } from "@/core/evidence/report";
import { withGate } from "@/core/gate/apply-gate";
import type { Gate } from "@/core/gate/gate";
import { readEvidence } from "@/server/agent/saved-run";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { concludeChecks } from "./check/conclude";
import type { CheckFlags } from "./check/flags";
import { printReport } from "./check/print-report";
import { readGate } from "./check/read-gate";
import { UsageError } from "./exit-status";
import { readRun, runsIn } from "./saved-run/read-run";
import { ProgressDisplay } from "./terminal/progress-display";

export type JudgeFlags = Pick<CheckFlags, "json" | "junit" | "summary" | "failOn" | "gate">;

async function judgeAgain(dir: string, gate: Gate | undefined, isFurther = false): Promise<Report> {
  await readRun(dir);
  const saved: Report = JSON.parse(await readFile(join(dir, "report.json"), "utf8"));
  const evidence = await readEvidence(folderEvidence(dir));
  if (!evidence) throw new UsageError(`${dir} has no evidence.json that this release can read.`);
  const report = withGate({ ...saved, ...judgedParts(evidence) }, gate, { isFurther });
  const variants = [
    ...(saved.conditions ?? []).map(({ condition }) => condition),
    ...(saved.browsers ?? [])
      .slice(1)
      .map(({ name }) => name)
      .filter(isBrowser),
  ];
  const others = variants.map(
    async (variant): Promise<[Variant, Report]> => [
      variant,
      await judgeAgain(join(dir, variantFolder(variant)), gate, true),
    ],
  );
  const own = { ...report, durationMs: saved.browsers?.[0]?.durationMs ?? saved.durationMs };
  return { ...withVariants(own, await Promise.all(others)), durationMs: saved.durationMs };
}

/** `playproof judge`. Resolves to the exit status. It opens no browser, and changes no file of a run. */
export async function judgeRuns(dirs: string[], flags: JudgeFlags): Promise<number> {
  const reports: Report[] = [];
  const display = new ProgressDisplay();
  for (const dir of dirs) {
    const gate = await readGate(dir, flags, (text) => display.note(text));
    for (const run of await runsIn(dir)) reports.push(await judgeAgain(run, gate));
  }
  for (const report of reports) printReport(report, undefined, flags, display);
  return concludeChecks(
    reports.map((report) => ({ report })),
    flags,
  );
}
