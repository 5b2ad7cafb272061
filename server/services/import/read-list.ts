import { type ParsedList, parseGameList } from "@/core/import/parse-list";
import { decodeText, isEncoding } from "@/core/text/decode-text";
import { IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from "@/core/workspace/limits";
import { orBadRequest, Refusal } from "../refusal";

/** Pasted text, or a file's bytes, which are UTF-8 unless an encoding is named. */
export type ListSource = { text: string } | { base64: string; encoding?: string };

export function readList(source: ListSource): ParsedList {
  const bytes = "text" in source ? Buffer.from(source.text) : Buffer.from(source.base64, "base64");
  if (bytes.length > MAX_IMPORT_BYTES) throw new Refusal("PAYLOAD_TOO_LARGE", IMPORT_TOO_LARGE);
  const text = "text" in source ? source.text : textOf(bytes, source.encoding);
  return orBadRequest(() => parseGameList(text));
}

function textOf(bytes: Uint8Array, encoding: string | undefined): string {
  if (encoding !== undefined && !isEncoding(encoding))
    throw new Refusal("BAD_REQUEST", `"${encoding}" is not an encoding. Name one such as windows-1252.`);
  try {
    return decodeText(bytes, encoding);
  } catch (error) {
    throw new Refusal("BAD_REQUEST", `${(error as Error).message} Or choose its encoding here.`);
  }
}
