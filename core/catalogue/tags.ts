import { z } from "zod";

export const MAX_TAGS = 20;
export const TOO_MANY_TAGS = `A game can have at most ${MAX_TAGS} tags.`;

const tidy = (tag: string): string => tag.normalize("NFC").replace(/\s+/g, " ").trim().toLowerCase();

export const tagSchema = z
  .string()
  .overwrite(tidy)
  .min(1, "A tag cannot be empty.")
  .max(40, "A tag can have at most 40 characters.")
  .regex(/^[^\p{Cc}\p{Cs},;|]*$/u, "A tag cannot have a comma, a semicolon or a bar in it.");

export const tagsSchema = z.array(tagSchema).max(MAX_TAGS, TOO_MANY_TAGS).overwrite(sortedOnce);

export function sortedOnce(tags: string[]): string[] {
  return [...new Set(tags)].sort();
}

/** Tags as people type them in one field or cell. */
export function splitTags(text: string): string[] {
  return sortedOnce(text.split(/[,;|\n]/).map(tidy)).filter(Boolean);
}
