import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { BrowserName } from "@/core/checks/browsers";
import type { Condition } from "@/core/checks/conditions";
import type { Gate } from "@/core/gate/gate";
import type { HostProfile } from "@/core/hosts/profile";
import type { InputSchema } from "@/core/input/input-schema";
import type { PortalSetting } from "@/core/portals/own-portal";
import type { Template } from "@/core/template/template";
import type { Variables } from "@/core/template/variables";
import { UsageError } from "../exit-status";
import { type OpenTarget, openTarget } from "../open-target";
import { folderNames } from "../saved-run/folder-names";
import { requireRoomForRun, requireWritable } from "../saved-run/output-folder";
import { holdsRun, readRun } from "../saved-run/read-run";
import { readTemplateFile, readVariables } from "../templates";
import { planBrowsers } from "./browsers";
import { planCircumstances } from "./circumstances";
import type { CheckFlags } from "./flags";
import { type PlannedHealing, planHealing } from "./healing";
import { readControls } from "./read-controls";
import { readGate } from "./read-gate";

export interface PlannedCheck {
  target: OpenTarget;
  inputSchema: InputSchema | undefined;
  template: Template | undefined;
  variables: Variables;
  host: HostProfile | undefined;
  portal: PortalSetting | undefined;
  gate: Gate | undefined;
  conditions: Condition[];
  browsers: BrowserName[];
  healing: PlannedHealing | undefined;
  out: string | undefined;
  baseline: string | undefined;
}

type Warn = (text: string) => void;

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

export async function requireUsableFlags({ budget, depth, junit, summary }: CheckFlags): Promise<void> {
  if (junit) await requireFilePath("--junit", junit, "results.xml");
  if (summary) await requireFilePath("--summary", summary, "summary.md");
  if (budget !== undefined && depth !== "deep")
    throw new UsageError("--budget is the time for deep play. Add --depth deep.");
}

/** Tests everything that was typed before any game is played. The caller closes the targets. */
export async function planChecks(names: string[], flags: CheckFlags, warn: Warn): Promise<PlannedCheck[]> {
  await requireUsableFlags(flags);
  const inputSchema = flags.controls ? await readControls(flags.controls) : undefined;
  const { template, source } = flags.template ? await readTemplateFile(flags.template) : {};
  const healing = await planHealing(flags, names.length, source);
  const variables = readVariables(template, flags);
  if (healing && !flags.out) warn("warning: with no --out, the patched template is not written.");
  const { portal, host, conditions } = await planCircumstances(names, flags);
  const browsers = planBrowsers(flags, conditions.length > 0);
  const folders = folderNames(names);
  const baselines = flags.baseline ? await findBaselines(flags.baseline, folders, warn) : [];
  const outs = folders.map((folder) => (flags.out && names.length > 1 ? join(flags.out, folder) : flags.out));
  for (const out of outs.filter((folder) => folder !== undefined)) {
    await requireRoomForRun(out);
    if (baselines.some((baseline) => baseline && realPath(baseline) === realPath(out))) {
      throw new UsageError(
        "--out and --baseline are the same folder, so the baseline would be lost. Name two.",
      );
    }
  }

  const plan: PlannedCheck[] = [];
  try {
    for (const [index, name] of names.entries()) {
      plan.push({
        gate: await readGate(name, flags, warn),
        target: await openTarget(name, { host, previous: flags.previous }),
        host,
        portal,
        conditions,
        browsers,
        inputSchema,
        template,
        variables,
        healing,
        out: outs[index],
        baseline: baselines[index],
      });
    }
    return plan;
  } catch (error) {
    await Promise.all(plan.map(({ target }) => target.close()));
    throw error;
  }
}

async function requireFilePath(flag: string, file: string, example: string): Promise<void> {
  await requireWritable(dirname(file), flag);
  if (/[\\/]$/.test(file) || statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`${flag}: ${file} is a folder. Name a file, such as ${example}.`);
  }
}

/** One saved run serves every target. A folder of runs gives each target the run with its own name. */
async function findBaselines(dir: string, folders: string[], warn: Warn): Promise<(string | undefined)[]> {
  const perTarget = !holdsRun(dir) && folders.some((folder) => holdsRun(join(dir, folder)));
  const baselines: (string | undefined)[] = [];
  for (const folder of folders) {
    const candidate = perTarget ? join(dir, folder) : dir;
    const usable =
      (!perTarget || holdsRun(candidate)) && (await readRun(candidate)).verdict !== "inconclusive";
    if (!usable) warn(`warning: ${candidate} has no run with a verdict, so it is not used as a baseline.`);
    baselines.push(usable ? candidate : undefined);
  }
  return baselines;
}
