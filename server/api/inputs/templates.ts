import { z } from "zod";
import { MAX_TEMPLATE_LENGTH } from "@/core/template/template";
import { id, name } from "./common";

export function text(subject: string, max: number): z.ZodString {
  return z
    .string()
    .max(max, `${subject} can have at most ${max} characters.`)
    .regex(/^[^\0\p{Cs}]*$/u, `${subject} has a character that cannot be stored.`);
}

export const source = text("A template", MAX_TEMPLATE_LENGTH).describe("The template, as YAML or JSON.");
const note = text("A note", 300).trim().optional().describe("What changed, and why.");
const version = z.int32().min(1);
const baseVersion = version.describe(
  "The version that was read. If it is no longer the latest, the answer is 409.",
);

export const newTemplate = z.object({ name: name("template"), projectId: id.optional(), source, note });
export const templateChange = z.object({ baseVersion, name: name("template").optional(), source, note });
export const rollback = z.object({
  baseVersion,
  version: version.describe("The version whose text to restore."),
});
export const versionCursor = z.string().regex(/^\d{1,9}$/, "That is not a cursor of this list.");

export const variableName = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,63}$/, "A variable's name is up to 64 letters, digits and _, such as PASSWORD.");
export const variable = z.object({
  name: variableName,
  value: text("A value", 2000),
  secret: z
    .boolean()
    .describe(
      "A secret is encrypted, masked in reports, and never returned. A name such as API_TOKEN is always one.",
    ),
});
