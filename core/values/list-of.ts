import { z } from "zod";

/** A list in a settings file, which people also write as one line with commas. */
export function listOf<Item extends z.ZodType>(item: Item, max: number) {
  const split = (given: unknown): unknown =>
    typeof given === "string" ? given.split(/[,;]/).flatMap((part) => part.trim() || []) : (given ?? []);
  return z.preprocess(split, z.array(item).max(max));
}

/** One of `names`, in any case and with spaces or underscores for its hyphens. */
export function nameAmong<const Name extends string>(
  names: readonly Name[],
  rule?: (typed: string) => string,
) {
  const spelt = (given: unknown): unknown =>
    typeof given === "string" ? given.trim().toLowerCase().replace(/[ _]/g, "-") : given;
  const error = ({ input }: { input: unknown }): string =>
    rule?.(String(input).slice(0, 60)) ?? `must be one of ${names.join(", ")}`;
  return z.preprocess(spelt, z.enum(names, { error }));
}
