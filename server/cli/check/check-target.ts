import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { plays } from "@/core/checks/check-plan";
import { conditionFolder, withConditions } from "@/core/checks/condition-results";
import type { Condition } from "@/core/checks/conditions";
import type { Report } from "@/core/evidence/report";
import { hostUnder } from "@/core/hosts/profile";
import { addUsage } from "@/core/model/model";
import type { CheckOptions } from "@/server/agent/contract";
import type { ModelConfig } from "@/server/platform/model/model-config";
import { openOperatorModel } from "@/server/platform/model/operator-model";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import type { BrowserSession } from "../browser-session";
import { messageOf } from "../exit-status";
import { openTarget } from "../open-target";
import { reportPage } from "../report-page/report-page";
import { publishRun, withStagingFolder } from "../saved-run/output-folder";
import { MANIFEST_FILE } from "../saved-run/read-run";
import type { ProgressTask } from "../terminal/progress-display";
import type { CheckFlags } from "./flags";
import { writePatchedTemplates } from "./healing";
import type { PlannedCheck } from "./plan";
import { uncheckedReport } from "./unchecked-report";

interface CheckContext {
  flags: CheckFlags;
  session: BrowserSession;
  progress: ProgressTask;
  /** Each check, and each condition, opens its own, with a whole budget. */
  model?: ModelConfig;
  signal: AbortSignal;
}

/** Checks one target, and saves the run if `--out` asks for it. */
export function checkTarget(planned: PlannedCheck, context: CheckContext): Promise<Report> {
  return withStagingFolder(async (staged) => {
    const origin = { location: planned.target.location, offline: context.flags.offline ?? false };
    const plain = await play(planned, staged, context);
    const others: [Condition, Report][] = [];
    // What cannot be played on a plain visit would only show the same fault again, unless it is made for touch.
    for (const condition of planned.conditions.filter((name) => plays(plain.verdict) || name === "touch")) {
      const folder = join(staged, conditionFolder(condition));
      const result = await playUnder(condition, planned, { folder, control: staged }, context);
      others.push([condition, result]);
      await writeReport(folder, result);
      await writeFile(join(folder, MANIFEST_FILE), JSON.stringify({ ...origin, files: [] }));
    }
    const report = others.length > 0 ? withConditions(plain, others) : plain;
    // This is the one report that is printed, so it owns up to what the conditions spent too.
    if (report.model) {
      const usages = others.flatMap(([, { model }]) => model?.usage ?? []);
      report.model = { ...report.model, usage: usages.reduce(addUsage, report.model.usage) };
    }
    // Ctrl-C reaches the browser too, and a verdict reached that way says nothing about the game.
    context.signal.throwIfAborted();
    if (planned.out) {
      await writeReport(staged, report);
      if (planned.healing) await writePatchedTemplates(staged, planned.healing, report);
      await publishRun(staged, planned.out, origin);
    }
    return report;
  });
}

async function writeReport(folder: string, report: Report): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "report.json"), `${JSON.stringify(report, null, 2)}\n`);
  await writeFile(join(folder, "report.html"), reportPage(report));
}

async function playUnder(
  condition: Condition,
  planned: PlannedCheck,
  { folder, control }: { folder: string; control: string },
  context: CheckContext,
): Promise<Report> {
  context.signal.throwIfAborted();
  const host = hostUnder(condition, planned.host);
  const isServedAnew = host !== planned.host;
  const target = isServedAnew ? await openTarget(planned.target.name, { host }) : planned.target;
  try {
    const plain = folderEvidence(control);
    return await play({ ...planned, target, host, baseline: undefined }, folder, context, {
      condition,
      previous: plain,
      control: isServedAnew ? undefined : plain,
    });
  } finally {
    if (isServedAnew) await target.close();
  }
}

async function play(
  planned: PlannedCheck,
  staged: string,
  context: CheckContext,
  { condition, ...references }: { condition?: Condition } & Pick<CheckOptions, "previous" | "control"> = {},
): Promise<Report> {
  const { flags, session, progress, model, signal } = context;
  const { target, inputSchema, template, variables, baseline } = planned;
  const startedAt = Date.now();
  try {
    return await session.use(async (host) => {
      const { runCheck } = await import("@/server/agent/run-check");
      return runCheck({
        ...host,
        ...references,
        circumstances: {
          host: target.facts && planned.host,
          build: target.facts,
          condition,
          portal: condition ? undefined : flags.portal,
        },
        previousBuild: target.previous,
        url: target.url,
        target: target.name,
        files: folderEvidence(staged),
        device: flags.device,
        depth: flags.depth,
        budgetSeconds: flags.budget,
        // The run that this one is about to replace.
        latest: planned.out ? folderEvidence(planned.out) : undefined,
        seed: flags.seed,
        inputSchema,
        template,
        variables,
        healing: planned.healing?.context,
        model: model && openOperatorModel(model),
        limitsMs: flags.loadTimeout ? { load: flags.loadTimeout * 1000 } : undefined,
        baseline: baseline ? folderEvidence(baseline) : undefined,
        signal,
        onEvent: (event) => {
          if (event.type === "progress")
            progress.update(
              condition
                ? { ...event.progress, message: `${condition}: ${event.progress.message}` }
                : event.progress,
            );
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
