import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeText } from "@/core/decode-text";
import { type InputSchema, MAX_INPUT_SCHEMA_LENGTH, parseInputSchema } from "@/core/input-schema";
import { messageOf, UsageError } from "../exit-status";

const MAX_BYTES = 4 * MAX_INPUT_SCHEMA_LENGTH;

export async function readControls(file: string): Promise<InputSchema> {
  // Reading stops just past the limit, so a huge file or an endless pipe is refused at once.
  const bytes = await buffer(createReadStream(file, { end: MAX_BYTES })).catch((error) => {
    const reason = error.code === "ENOENT" ? "there is no such file" : `it cannot be read (${error.code})`;
    throw new UsageError(`--controls ${file}: ${reason}.`);
  });
  try {
    return parseInputSchema(decodeText(bytes).text);
  } catch (cause) {
    throw new UsageError(`--controls ${file}: ${messageOf(cause)}`, { cause });
  }
}
