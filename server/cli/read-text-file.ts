import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeText } from "@/core/decode-text";
import { UsageError } from "./exit-status";

/** A flag's file, in any usual encoding. Reading stops just past the limit, so a huge file or an endless pipe is refused at once. */
export async function readTextFile(flag: string, file: string, maxLength: number): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: 4 * maxLength })).catch((error) => {
    const reason = error.code === "ENOENT" ? "there is no such file" : `it cannot be read (${error.code})`;
    throw new UsageError(`${flag} ${file}: ${reason}.`);
  });
  return decodeText(bytes).text;
}
