import { z } from "zod";
import { HEALING_SETTINGS } from "@/core/healing/settings";
import { GITHUB_API, PLACEHOLDERS, unknownPlaceholder } from "@/core/patches/pull-request";
import { timeZone, window } from "./monitoring";
import { text } from "./templates";

export const reason = text("A reason", 300).trim().optional().describe("Kept in the patch's history.");

const windows = z.array(window).max(10, "There can be at most 10 windows.");
const WORD_RULE = "Each word of a list of synonyms has from 1 to 80 characters.";
const synonyms = z
  .array(
    z
      .array(z.string().trim().min(1, WORD_RULE).max(80, WORD_RULE))
      .min(2, "Each list of synonyms needs two words or more, with commas between them.")
      .max(50, "A list of synonyms can have at most 50 words."),
  )
  .max(200, "There can be at most 200 lists of synonyms.");

export const policyOverrides = HEALING_SETTINGS.extend({
  synonyms,
  enabled: z.boolean(),
  time_zone: timeZone,
  policy_windows: windows.describe("When patches may be adopted automatically. With none, at any time."),
  peak_hours: windows,
}).partial();

function isApiUrl(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
}

/** Nothing in it can lead out of the repository's part of an address. */
function slashed(subject: string, rule: string): z.ZodString {
  return text(subject, 250)
    .trim()
    .refine((name) => name.split("/").every((part) => /^(?!\.+$)[^\\\p{Cc}]+$/u.test(part)), rule);
}

export const linkSettings = z
  .object({
    apiUrl: text("The API's address", 300)
      .trim()
      .overwrite((address) => address.replace(/\/+$/, ""))
      .refine(
        isApiUrl,
        `Give the API's address, such as ${GITHUB_API} or https://github.example.com/api/v3.`,
      ),
    repository: text("A repository", 300)
      .trim()
      .overwrite((name) => name.replace(/^https?:\/\/[^/]+\/|(\.git)?\/?$/g, ""))
      .regex(/^[\w-]+\/(?!\.+$)[\w.-]+$/, "Give the repository as owner/name."),
    branch: z.union([z.literal(""), slashed("A branch", "That is not a branch's name.")]).optional(),
    path: slashed("A path", "Give the file's path within the repository, such as templates/lobby.yaml."),
    token: text("A token", 500)
      .trim()
      .regex(/^[\w.-]*$/, "That is not a token: it has a space or another stray character.")
      .optional(),
    body: text("The body", 4000).superRefine((body, context) => {
      const unknown = unknownPlaceholder(body);
      if (unknown) context.addIssue(`${unknown} is not a placeholder. Use ${PLACEHOLDERS.join(", ")}.`);
    }),
    autoMerge: z.boolean(),
  })
  .partial();
