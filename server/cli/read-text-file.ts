import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeText } from "@/core/text/decode-text";
import { messageOf, UsageError } from "./exit-status";

/** A flag's file. Reading stops just past the limit, so a huge file or an endless pipe is refused at once. */
export async function readTextFile(flag: string, file: string, maxLength: number): Promise<string> {
  // No character takes more than four bytes.
  const maxBytes = 4 * maxLength;
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error) => {
    const reason = error.code === "ENOENT" ? "there is no such file" : `it cannot be read (${error.code})`;
    throw new UsageError(`${flag} ${file}: ${reason}.`);
  });
  if (bytes.length > maxBytes)
    throw new UsageError(`${flag} ${file}: it is longer than the limit of ${maxLength} characters.`);
  try {
    return decodeText(bytes);
  } catch (cause) {
    throw new UsageError(`${flag} ${file}: ${messageOf(cause)}`, { cause });
  }
}
