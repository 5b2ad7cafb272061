import { parse } from "yaml";
import type { z } from "zod";
import { canonical } from "@/core/template/parse";
import { tidy } from "@/core/template/tidy";
import { messageOf, UsageError } from "./exit-status";
import { readTextFile } from "./read-text-file";

const MAX_LENGTH = 65_536;
const MAX_ALIASES = 50;

function asSwitch(value: unknown): unknown {
  return typeof value === "string" && /^(yes|no|on|off)$/i.test(value) ? /^(yes|on)$/i.test(value) : value;
}

/** A flag's file of named settings, in YAML or JSON, with the names in any case. */
export async function readSettingsFile<Schema extends z.ZodType>(
  flag: string,
  file: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const text = await readTextFile(flag, file, MAX_LENGTH);
  if (text.length > MAX_LENGTH)
    throw new UsageError(`${flag}: ${file} is longer than ${MAX_LENGTH} characters.`);
  let given: unknown;
  try {
    given = parse(tidy(text), { maxAliasCount: MAX_ALIASES, logLevel: "error" });
  } catch (cause) {
    throw new UsageError(`${flag}: ${file} is not YAML or JSON. ${messageOf(cause)}`, { cause });
  }
  if (given === null) throw new UsageError(`${flag}: ${file} is empty.`);
  if (typeof given === "object" && !Array.isArray(given))
    given = Object.fromEntries(
      Object.entries(given).map(([name, value]) => [canonical(name), asSwitch(value)]),
    );
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [{ path = [], message = "" } = {}] = error.issues;
  throw new UsageError(`${flag}: in ${file}, ${[...path, message].map(String).join(": ")}.`);
}
