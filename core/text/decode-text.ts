import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";

const SAVE_AS_UTF8 =
  'Save it again as UTF-8: in Notepad, choose Save as, and "UTF-8" for Encoding; in Excel, choose "CSV UTF-8".';

export function isEncoding(label: string): boolean {
  return ![null, "replacement"].includes(normalizeEncoding(label));
}

/** A file's text, in the encoding that is given, or that its byte order mark names. Throws in plain words. */
export function decodeText(bytes: Uint8Array, given = "utf-8"): string {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? given, { fatal: true });
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch {
    throw new Error(
      `The file is not valid ${decoder.encoding.toUpperCase()} text. It may have been saved in another encoding, such as Windows "ANSI". ${SAVE_AS_UTF8}`,
    );
  }
  if (text.includes("\0"))
    throw new Error(`The file is not text, or is UTF-16 with no byte order mark. ${SAVE_AS_UTF8}`);
  return text;
}
