import { z } from "zod";
import { inputSchemaSchema } from "@/core/input-schema";
import { DEVICES } from "@/core/report";
import { storable } from "@/db/storable";

export const id = z.uuid("That is not an id.");

export function name(subject: string): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, `Give the ${subject} a name.`)
    .max(80, `The ${subject}'s name can have at most 80 characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, `The ${subject}'s name has a character that cannot be shown.`);
}

const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, "That email address is too long.")
  .pipe(z.email("Enter an email address, such as you@example.com."));
const password = z.string().max(256, "A password can have at most 256 characters.");

export const signInInput = z.object({ email, password });
export const signUpInput = z.object({
  email,
  password: password.min(10, "Choose a password of at least 10 characters."),
  workspaceName: name("workspace"),
});

const LOAD_LIMIT_RULE = "The load limit must be a whole number of seconds from 5 to 300.";

export const gameSettings = z
  .object({
    name: name("game"),
    projectId: id,
    devices: z.array(z.enum(DEVICES)).min(1),
    tags: z.array(z.string()),
    loadLimitSeconds: z.int(LOAD_LIMIT_RULE).min(5, LOAD_LIMIT_RULE).max(300, LOAD_LIMIT_RULE),
    inputSchema: inputSchemaSchema.transform((schema) => storable(schema)).nullable(),
  })
  .partial();
