import { type InputSchema, MAX_INPUT_SCHEMA_LENGTH, parseInputSchema } from "@/core/input/input-schema";
import { messageOf, UsageError } from "../exit-status";
import { readTextFile } from "../read-text-file";

export async function readControls(file: string): Promise<InputSchema> {
  const text = await readTextFile("--controls", file, MAX_INPUT_SCHEMA_LENGTH);
  try {
    return parseInputSchema(text);
  } catch (cause) {
    throw new UsageError(`--controls ${file}: ${messageOf(cause)}`, { cause });
  }
}
