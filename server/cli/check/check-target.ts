import { join } from "node:path";
import type { Revision } from "@/core/builds/revision";
import { browserFolder } from "@/core/checks/browser-results";
import type { BrowserName } from "@/core/checks/browsers";
import { plays } from "@/core/checks/check-plan";
import type { Condition } from "@/core/checks/conditions";
import { variantFolder, withVariants } from "@/core/checks/variant-results";
import { isBrowser, type Variant } from "@/core/checks/variants";
import type { Report } from "@/core/evidence/report";
import { withGate } from "@/core/gate/apply-gate";
import { hostUnder } from "@/core/hosts/profile";
import { addUsage } from "@/core/model/model";
import type { CheckOptions } from "@/server/agent/contract";
import type { ModelConfig } from "@/server/platform/model/model-config";
import { openOperatorModel } from "@/server/platform/model/operator-model";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import type { BrowserSession } from "../browser-session";
import { messageOf } from "../exit-status";
import { openTarget } from "../open-target";
import { publishRun, withStagingFolder } from "../saved-run/output-folder";
import { holdsRun } from "../saved-run/read-run";
import { writeFurtherReport, writeReport } from "../saved-run/write-report";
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
  revision?: Revision;
  signal: AbortSignal;
}

/** Checks one target, and saves the run if `--out` asks for it. */
export function checkTarget(planned: PlannedCheck, context: CheckContext): Promise<Report> {
  if (planned.browsers[0] === "chromium") return checkAll(planned, context);
  // Chromium still finds the route, and is what the others are compared with.
  return withStagingFolder(async (scouted) => {
    await play({ ...planned, baseline: undefined }, scouted, context, { tours: false });
    return checkAll(planned, context, scouted);
  });
}

function checkAll(planned: PlannedCheck, context: CheckContext, scouted?: string): Promise<Report> {
  return withStagingFolder(async (staged) => {
    const origin = { location: planned.target.location, offline: context.flags.offline ?? false };
    const control = scouted ?? staged;
    const [first = "chromium", ...further] = planned.browsers;
    const plain = await (scouted
      ? playIn(first, planned, { folder: staged, control }, context)
      : play(planned, staged, context));
    // What cannot be played on a plain visit would only show the same fault again, unless it is made for touch.
    const conditions = planned.conditions.filter((name) => plays(plain.verdict) || name === "touch");
    const others: [Variant, Report][] = [];
    for (const variant of [...conditions, ...further.filter(isBrowser)]) {
      const folder = join(staged, variantFolder(variant));
      const result = await (isBrowser(variant)
        ? playIn(variant, planned, { folder, control }, context)
        : playUnder(variant, planned, { folder, control }, context));
      const gated = withGate(result, planned.gate, { isFurther: true });
      others.push([variant, gated]);
      await writeFurtherReport(folder, gated, origin);
    }
    const report = withVariants(withGate(plain, planned.gate), others);
    if (context.revision) report.revision = context.revision;
    // This is the one report that is printed, so it owns up to what the further checks spent too.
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

function playIn(
  browser: BrowserName,
  planned: PlannedCheck,
  { folder, control }: { folder: string; control: string },
  context: CheckContext,
): Promise<Report> {
  context.signal.throwIfAborted();
  const own = planned.baseline && join(planned.baseline, browserFolder(browser));
  const baseline = own && holdsRun(own) ? own : planned.baseline;
  const chromium = folderEvidence(control);
  return play({ ...planned, baseline }, folder, context, { browser, previous: chromium, control: chromium });
}

interface Variation extends Pick<CheckOptions, "previous" | "control" | "tours"> {
  condition?: Condition;
  browser?: BrowserName;
}

async function play(
  planned: PlannedCheck,
  staged: string,
  context: CheckContext,
  { condition, browser, ...references }: Variation = {},
): Promise<Report> {
  const { flags, session, progress, model, signal } = context;
  const { target, inputSchema, template, variables, baseline } = planned;
  const label = condition ?? browser;
  const startedAt = Date.now();
  try {
    return await session.use(async (host) => {
      const { runCheck } = await import("@/server/agent/run-check");
      return runCheck({
        ...host,
        ...references,
        inChromium: (work) => session.use(work),
        circumstances: {
          host: target.facts && planned.host,
          build: target.facts,
          condition,
          portal: label ? undefined : planned.portal,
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
              label ? { ...event.progress, message: `${label}: ${event.progress.message}` } : event.progress,
            );
        },
      });
    }, browser);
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
