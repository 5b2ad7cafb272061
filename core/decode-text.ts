import { analyse } from "chardet";

const WESTERN = "windows-1252";
const SAMPLE_BYTES = 20_000;

/** Text as editors and spreadsheets save it. The encoding is returned because, past Unicode, it is a guess. */
export function decodeText(bytes: Uint8Array, chosen?: string): { text: string; encoding: string } {
  const encoding = chosen ?? unicodeOf(bytes) ?? guessLegacy(bytes);
  // Unless it streams, Node 20 reads windows-1252 as Latin-1, and loses € and curly quotes.
  const decoder = new TextDecoder(encoding);
  return { text: decoder.decode(bytes, { stream: true }) + decoder.decode(), encoding: decoder.encoding };
}

function unicodeOf(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, SAMPLE_BYTES);
  const mostlyZero = (parity: number): boolean =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length > start.length / 4;
  if (mostlyZero(1)) return "utf-16le";
  if (mostlyZero(0)) return "utf-16be";
  return reads(bytes, "utf-8") ? "utf-8" : undefined;
}

function reads(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function guessLegacy(bytes: Uint8Array): string {
  // Addresses and English headers would outvote the few words that show the language.
  const latin = new TextDecoder("latin1").decode(bytes.subarray(0, 10 * SAMPLE_BYTES));
  const words = [...latin.matchAll(/[^\s,;"]+/g)].filter(([word]) => /\P{ASCII}/u.test(word));
  const sample = words.flatMap(({ 0: word, index }) => [...bytes.subarray(index, index + word.length), 0x20]);
  // Western words have an accent here and there. In other scripts nearly every byte is high.
  if (sample.filter((byte) => byte > 0x7f).length < sample.length / 2) return WESTERN;
  const guesses = analyse(Uint8Array.from(sample.slice(0, SAMPLE_BYTES)));
  return guesses.find(({ name }) => !/^UTF|^ASCII/.test(name) && reads(bytes, name))?.name ?? WESTERN;
}
