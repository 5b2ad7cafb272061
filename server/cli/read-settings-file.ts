import type { z } from "zod";
import { MAX_SETTINGS_LENGTH, parseSettings } from "@/core/yaml/parse-settings";
import { UsageError } from "./exit-status";
import { readTextFile } from "./read-text-file";

/** A flag's file of named settings. */
export async function readSettingsFile<Schema extends z.ZodType>(
  flag: string,
  file: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const parsed = parseSettings(await readTextFile(flag, file, MAX_SETTINGS_LENGTH), schema);
  if (parsed.fault !== undefined) throw new UsageError(`${flag}: ${file} ${parsed.fault}`);
  return parsed.settings;
}
