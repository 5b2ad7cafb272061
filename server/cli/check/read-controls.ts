import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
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
    return parseInputSchema(decode(bytes));
  } catch (cause) {
    throw new UsageError(`--controls ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Windows tools save text as UTF-16 with a byte order mark, or in the old Western code page. */
function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
