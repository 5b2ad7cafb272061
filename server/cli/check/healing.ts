import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "yaml";
import { applyPatch } from "@/core/healing/apply";
import type { ReportedPatch } from "@/core/healing/patch";
import {
  HEALING_SETTINGS,
  type HealingContext,
  type HealingSettings,
  healingContext,
} from "@/core/healing/settings";
import type { Report } from "@/core/report";
import { canonical } from "@/core/template/parse";
import { tidy } from "@/core/template/tidy";
import { messageOf, UsageError } from "../exit-status";
import { readTextFile } from "../read-text-file";
import type { CheckFlags } from "./flags";

const MAX_POLICY_LENGTH = 65_536;
const HEALED_FILE = "template.healed.yaml";
const PROPOSED_FILE = "template.proposed.yaml";

export interface PlannedHealing {
  context: HealingContext;
  /** The template's text. */
  source: string;
}

async function readPolicy(file: string): Promise<Partial<HealingSettings>> {
  const text = await readTextFile("--heal-policy", file, MAX_POLICY_LENGTH);
  let given: unknown;
  try {
    // Yes and no are switches here, and words in a list of synonyms.
    given = parse(
      tidy(text),
      (name, value: unknown) => {
        const isFlag =
          typeof name === "string" && !/^\d+$/.test(name) && /^(yes|no|on|off)$/i.test(String(value));
        return isFlag ? /^(yes|on)$/i.test(String(value)) : value;
      },
      { maxAliasCount: 50, logLevel: "error" },
    );
  } catch (cause) {
    throw new UsageError(`--heal-policy: ${file} is not YAML or JSON. ${messageOf(cause)}`, { cause });
  }
  const isMap = typeof given === "object" && !Array.isArray(given);
  const named = isMap
    ? Object.fromEntries(Object.entries(given ?? {}).map(([name, value]) => [canonical(name), value]))
    : given;
  const { data, error } = HEALING_SETTINGS.partial().safeParse(named);
  const [issue] = error?.issues ?? [];
  if (!data)
    throw new UsageError(
      `--heal-policy: in ${file}, ${[...(issue?.path.slice(0, 1) ?? []), issue?.message].join(": ")}.`,
    );
  return data;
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
  const policy = flags.healPolicy ? await readPolicy(flags.healPolicy) : {};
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
