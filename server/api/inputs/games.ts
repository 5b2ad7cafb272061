import { z } from "zod";
import { BRANCH, COMMIT } from "@/core/builds/revision";
import { sortedOnce, tagsSchema } from "@/core/catalogue/tags";
import { BROWSERS } from "@/core/checks/browsers";
import { CONDITIONS } from "@/core/checks/conditions";
import { NETWORKS, type NetworkName } from "@/core/checks/visit";
import { BUDGET_SECONDS, DEPTHS, DEVICES } from "@/core/evidence/report";
import { GATE } from "@/core/gate/gate";
import { HOST_NAMES, HOST_PROFILE } from "@/core/hosts/profile";
import { inputSchemaSchema } from "@/core/input/input-schema";
import { PORTAL_NAMES } from "@/core/portals/portals";
import { storable } from "@/db/storable";
import { EXISTING_GAME_RULES } from "@/server/services/builds/choose-game";
import { id, name } from "./common";

function seconds(limit: string, min: number, max: number): z.ZodNumber {
  const rule = `The ${limit} limit must be a whole number of seconds from ${min} to ${max}.`;
  return z.int(rule).min(min, rule).max(max, rule);
}

function canonicalLocale(text: string): string | undefined {
  try {
    const [locale] = Intl.getCanonicalLocales(text.trim().replaceAll("_", "-"));
    // "english" is well formed too.
    return locale && /^[a-z]{2,3}(-|$)/.test(locale) ? locale : undefined;
  } catch {
    return undefined;
  }
}

const LOCALE_RULE = "A locale looks like ja-JP or de.";

const BUDGET_RULE = `The budget must be a whole number of seconds from ${BUDGET_SECONDS.min} to ${BUDGET_SECONDS.max}.`;

export const depthFields = {
  depth: z
    .enum(DEPTHS, `The depth is one of ${DEPTHS.join(", ")}.`)
    .describe("quick stops at proof of play, standard plays the game's whole loop, and deep explores on."),
  budgetSeconds: z
    .int(BUDGET_RULE)
    .min(BUDGET_SECONDS.min, BUDGET_RULE)
    .max(BUDGET_SECONDS.max, BUDGET_RULE)
    .describe("The wall time of deep play. Other depths do not use it."),
};

/** Every field of a game that can be set. */
export const gameFields = {
  name: name("game"),
  projectId: id,
  tags: tagsSchema,
  browsers: z
    .array(z.enum(BROWSERS))
    .overwrite((chosen) => BROWSERS.filter((name) => name === "chromium" || chosen.includes(name)))
    .describe(
      "Chromium is always among them. Each other gets a run of its own, after a plain run on desktop that passes.",
    ),
  devices: z
    .array(z.enum(DEVICES))
    .min(1, "Choose at least one device.")
    .overwrite((chosen) => DEVICES.filter((device) => chosen.includes(device))),
  loadLimitSeconds: seconds("load", 5, 300),
  discoveryLimitSeconds: seconds("discovery", 10, 300).nullable(),
  explorationLimitSeconds: seconds("exploration", 10, 600).nullable(),
  ...depthFields,
  inputSchema: inputSchemaSchema.transform((schema) => storable(schema)).nullable(),
  locale: z
    .string()
    .max(35, LOCALE_RULE)
    .refine(canonicalLocale, LOCALE_RULE)
    .overwrite((text) => canonicalLocale(text) ?? text)
    .nullable(),
  network: z.enum(Object.keys(NETWORKS) as NetworkName[]).nullable(),
  ignoredFindings: z
    .array(z.string().regex(/^[a-z\d-]{1,40}$/, "A finding's code looks like missing-asset."))
    .max(50, "At most 50 findings can be ignored.")
    .overwrite(sortedOnce),
  host: z
    .union(
      [z.enum(HOST_NAMES), HOST_PROFILE],
      `A host is one of ${HOST_NAMES.join(", ")}, or a profile of your own.`,
    )
    .overwrite(storable)
    .nullable()
    .describe("How a build is served. Not for an address."),
  portal: name("portal")
    .nullable()
    .describe(
      `One of ${PORTAL_NAMES.join(", ")}, or the name of one of the workspace's own. Its rules are checked. It implies its host and its conditions.`,
    ),
  gate: GATE.nullable().describe("Budgets and other rules that a check must meet."),
  mainBranch: BRANCH.nullable().describe(
    "Only its builds become current. Null leaves it to each upload's defaultBranch, or else to main or master.",
  ),
  conditions: z
    .array(z.enum(CONDITIONS))
    .overwrite((chosen) => CONDITIONS.filter((condition) => chosen.includes(condition)))
    .describe("Each gets a run of its own, after a plain run that passes."),
  carryState: z
    .boolean()
    .describe("Each returning run goes on from what the last one saved. It implies returning."),
};

export const gameSettings = z.object(gameFields).partial();

export const uploadInput = z.object({
  gameId: id.optional().describe("The game that the build belongs to."),
  name: name("game")
    .optional()
    .describe("In place of gameId: an uploaded game's name. A new name makes a game."),
  existing: z
    .enum(EXISTING_GAME_RULES)
    .optional()
    .describe(
      "When a game already has the name. same-title, the default, adds the build unless its page's title differs from the current build's. use always adds it, and refuse never does.",
    ),
  projectId: id.optional().describe("Where a new game goes."),
  label: name("build").default("build.zip").describe("A file name, a version or a commit."),
  branch: BRANCH.optional().describe("With any but the game's main branch, the build is a candidate."),
  commit: COMMIT.optional(),
  defaultBranch: BRANCH.optional().describe("The repository's main branch, for a game that names none."),
  candidate: z
    .stringbool()
    .optional()
    .describe("true makes it a candidate whatever its branch is called, as a pull request's build must be."),
});
