import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Report } from "@/core/report";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import type { BrowserSession } from "../browser-session";
import { messageOf } from "../exit-status";
import { reportPage } from "../report-page/report-page";
import { publishRun, withStagingFolder } from "../saved-run/output-folder";
import type { ProgressTask } from "../terminal/progress-display";
import type { CheckFlags } from "./flags";
import { writePatchedTemplates } from "./healing";
import type { PlannedCheck } from "./plan";
import { uncheckedReport } from "./unchecked-report";

interface CheckContext {
  flags: CheckFlags;
  session: BrowserSession;
  progress: ProgressTask;
  signal: AbortSignal;
}

/** Checks one target, and saves the run if `--out` asks for it. */
export function checkTarget(planned: PlannedCheck, context: CheckContext): Promise<Report> {
  return withStagingFolder(async (staged) => {
    const report = await play(planned, staged, context);
    // Ctrl-C reaches the browser too, and a verdict reached that way says nothing about the game.
    context.signal.throwIfAborted();
    if (planned.out) {
      await writeFile(join(staged, "report.json"), `${JSON.stringify(report, null, 2)}\n`);
      await writeFile(join(staged, "report.html"), reportPage(report));
      if (planned.healing) await writePatchedTemplates(staged, planned.healing, report);
      const origin = { location: planned.target.location, offline: context.flags.offline ?? false };
      await publishRun(staged, planned.out, origin);
    }
    return report;
  });
}

async function play(planned: PlannedCheck, staged: string, context: CheckContext): Promise<Report> {
  const { flags, session, progress, signal } = context;
  const { target, inputSchema, template, variables, baseline } = planned;
  const startedAt = Date.now();
  try {
    return await session.use(async (host) => {
      const { runCheck } = await import("@/server/agent/run-check");
      return runCheck({
        ...host,
        url: target.url,
        target: target.name,
        files: folderEvidence(staged),
        device: flags.device,
        seed: flags.seed,
        inputSchema,
        template,
        variables,
        healing: planned.healing?.context,
        limitsMs: flags.loadTimeout ? { load: flags.loadTimeout * 1000 } : undefined,
        baseline: baseline ? folderEvidence(baseline) : undefined,
        signal,
        onEvent: (event) => {
          if (event.type === "progress") progress.update(event.progress);
        },
      });
    });
  } catch (error) {
    const durationMs = Date.now() - startedAt;
    const known = {
      target: target.name,
      device: flags.device ?? "desktop",
      seed: flags.seed ?? 0,
      durationMs,
    };
    return uncheckedReport(known, messageOf(error).slice(0, 1000));
  }
}
