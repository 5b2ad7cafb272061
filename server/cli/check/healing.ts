import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Report } from "@/core/evidence/report";
import { applyPatch } from "@/core/healing/apply";
import type { ReportedPatch } from "@/core/healing/patch";
import { HEALING_SETTINGS, type HealingContext, healingContext } from "@/core/healing/settings";
import { UsageError } from "../exit-status";
import { readSettingsFile } from "../read-settings-file";
import type { CheckFlags } from "./flags";

const HEALED_FILE = "template.healed.yaml";
const PROPOSED_FILE = "template.proposed.yaml";

export interface PlannedHealing {
  context: HealingContext;
  /** The template's text. */
  source: string;
}

export async function planHealing(
  flags: CheckFlags,
  targets: number,
  source: string | undefined,
): Promise<PlannedHealing | undefined> {
  if (flags.healPolicy && !flags.heal) throw new UsageError("--heal-policy needs --heal.");
  if (!flags.heal) return undefined;
  if (source === undefined)
    throw new UsageError("--heal patches a template, and there is none. Add --template.");
  const policy = flags.healPolicy
    ? await readSettingsFile("--heal-policy", flags.healPolicy, HEALING_SETTINGS.partial())
    : {};
  const sharedWith = { games: targets > 1, devices: false };
  return { source, context: healingContext({ autopilot: true, ...policy, sharedWith }) };
}

/** One with the adopted patches, and one with those that await review too. The file that was given is never changed. */
export async function writePatchedTemplates(
  folder: string,
  { source }: PlannedHealing,
  { patches }: Report,
): Promise<void> {
  const write = (name: string, some: ReportedPatch[]): Promise<void> =>
    writeFile(
      join(folder, name),
      some.reduce((text, patch) => applyPatch(text, patch).source ?? text, source),
    );
  const proved = patches.filter((patch) => patch.proved);
  const adopted = proved.filter((patch) => patch.adopted);
  if (adopted.length > 0) await write(HEALED_FILE, adopted);
  if (adopted.length < proved.length) await write(PROPOSED_FILE, proved);
}
