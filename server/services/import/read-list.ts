import { decodeText } from "@/core/decode-text";
import { type ParsedList, parseGameList } from "@/core/import/parse-list";
import { IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from "@/core/limits";
import { orBadRequest, Refusal } from "../refusal";

/** Pasted text, or a file's bytes. */
export type ListSource = { text: string } | { base64: string; encoding?: string };

export function readList(source: ListSource): ParsedList & { encoding: string | null } {
  const bytes = "text" in source ? Buffer.from(source.text) : Buffer.from(source.base64, "base64");
  if (bytes.length > MAX_IMPORT_BYTES) throw new Refusal("PAYLOAD_TOO_LARGE", IMPORT_TOO_LARGE);
  return orBadRequest(() => {
    const { text, encoding } =
      "text" in source ? { ...source, encoding: null } : decodeText(bytes, source.encoding);
    return { ...parseGameList(text), encoding };
  });
}
