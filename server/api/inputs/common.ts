import { z } from "zod";
import { name } from "@/core/text/names";

export { name };

export const id = z.uuid("That is not an id.");

export const searchText = z
  .string()
  .trim()
  .max(200, "Search for at most 200 characters.")
  .regex(/^[^\0\p{Cs}]*$/u, "The search has a character that cannot be shown.");

/** For each field that a form changes, the value that it showed. */
export const seen = z.record(z.string().max(64), z.unknown()).optional();

/** The secret in a link. */
export const token = z.string().max(1000);

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, "That email address is too long.")
  .pipe(z.email("Enter an email address, such as you@example.com."));
export const password = z.string().max(256, "A password can have at most 256 characters.");
export const newPassword = password.min(10, "Choose a password of at least 10 characters.");

export const signInInput = z.object({ email, password });
export const signUpInput = z.object({
  email,
  password: newPassword,
  workspaceName: name("workspace").optional(),
  invitation: token.optional(),
});

export const projectIds = z
  .array(id.toLowerCase())
  .min(1, "Choose at least one project.")
  .max(100, "Choose at most 100 projects.")
  .nullable();

export function idList(subject: string, most: number): z.ZodArray<z.ZodUUID> {
  return z
    .array(id.toLowerCase())
    .min(1, `Select at least one ${subject}.`)
    .max(most, `Select at most ${most} ${subject}s.`);
}

/** What a person writes for another to read. */
export const note = z
  .string()
  .trim()
  .max(2000, "A note can have at most 2000 characters.")
  .regex(/^[^\0\p{Cs}]*$/u, "The note has a character that cannot be shown.");
