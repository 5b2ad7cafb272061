import { z } from "zod";

/** The rule for what people call a game, a project, a key and the like. */
export function name(subject: string): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, `Give the ${subject} a name.`)
    .max(80, `The ${subject}'s name can have at most 80 characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, `The ${subject}'s name has a character that cannot be shown.`);
}

/** Names that a reader would take for the same have the same plain form. */
export function plainName(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replaceAll("’", "'").replace(/\.$/, "");
}

/** Every project's build may have such a name, so it tells no two games apart. */
export function isGenericBuildName(text: string): boolean {
  return /^(dist|builds?|out(put)?|www|public|web(gl)?|html5?|exports?|release|game|bin|site|docs)$/i.test(
    text,
  );
}
