import type { z } from "zod";
import { canonical } from "./fields";
import { dataOf } from "./read-yaml";
import { narrowPunctuation, tidy } from "./tidy";

export const MAX_SETTINGS_LENGTH = 65_536;
const MAX_ALIASES = 50;

/** A fault reads on from the name of what was parsed: "host.yaml" + " is empty." */
export type ParsedSettings<Settings> =
  { settings: Settings; fault?: undefined } | { settings?: undefined; fault: string };

function asSwitch(value: unknown): unknown {
  return typeof value === "string" && /^(yes|no|on|off)$/i.test(value) ? /^(yes|on)$/i.test(value) : value;
}

/** `By content` is the choice `by-content`, and `"404"` is 404. */
function withChoices(given: Record<string, unknown>, schema: z.ZodType): Record<string, unknown> {
  const meant = schema.safeParse(given).error?.issues.flatMap((issue) => {
    const name = issue.path.join(".");
    if (typeof given[name] !== "string") return [];
    if (issue.code === "invalid_type" && issue.expected === "number" && /^\d+$/.test(given[name]))
      return [[name, Number(given[name])]];
    if (issue.code !== "invalid_value") return [];
    const typed = canonical(given[name]);
    return issue.values
      .filter((choice) => canonical(String(choice)) === typed)
      .map((choice) => [name, choice]);
  });
  return { ...given, ...Object.fromEntries(meant ?? []) };
}

function read<Schema extends z.ZodType>(text: string, schema: Schema): ParsedSettings<z.output<Schema>> {
  let given: unknown;
  try {
    given = dataOf(text, MAX_ALIASES);
  } catch (error) {
    return { fault: `is not YAML or JSON. ${(error as Error).message}` };
  }
  if (given === null) return { fault: "is empty." };
  if (typeof given === "object" && !Array.isArray(given)) {
    const named = Object.entries(given).map(([name, value]) => [canonical(name), asSwitch(value)]);
    given = withChoices(Object.fromEntries(named), schema);
  }
  const { data, error } = schema.safeParse(given);
  if (!error) return { settings: data };
  const faults = error.issues.map(({ path, message }) => [...path, message].map(String).join(": "));
  return { fault: `cannot be used. ${faults.join(". ")}.` };
}

/** Named settings as people type them: YAML or JSON, with names and choices in any case. */
export function parseSettings<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
): ParsedSettings<z.output<Schema>> {
  if (text.length > MAX_SETTINGS_LENGTH)
    return { fault: `is longer than ${MAX_SETTINGS_LENGTH} characters.` };
  const asTyped = read(tidy(text), schema);
  if (!asTyped.fault) return asTyped;
  // Only now, since a value that is valid as typed may hold such marks on purpose.
  const narrowed = read(narrowPunctuation(tidy(text)), schema);
  return narrowed.fault ? asTyped : narrowed;
}
