import { decodeHTML } from "entities";

/** A text with some escapes undone. `places` has each character's place in the original, and then its length. */
export interface Decoding {
  text: string;
  places: number[];
}

type Decoder = [escape: RegExp, decode: (escaped: string) => string];

/** An address in JSON in a page is three deep. */
const MAX_DEPTH = 3;

const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

function unescapeScript(escaped: string): string {
  const rest = escaped.slice(1);
  return rest.length > 1 ? String.fromCharCode(Number.parseInt(rest.slice(1), 16)) : (CONTROLS[rest] ?? rest);
}

function unescapeBytes(escaped: string): string {
  const bytes = Uint8Array.from(escaped.split("%").slice(1), (pair) => Number.parseInt(pair, 16));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** One character's bytes. */
const PERCENT = "%[c-f][\\da-f](?:%[89ab][\\da-f]){1,3}|%[0-7][\\da-f]";

const DECODERS: Decoder[] = [
  [/\\(?:u[\da-f]{4}|x[\da-f]{2}|.)/gis, unescapeScript],
  [new RegExp(PERCENT, "gi"), unescapeBytes],
  [new RegExp(`${PERCENT}|\\+`, "gi"), (escaped) => (escaped === "+" ? " " : unescapeBytes(escaped))],
  [/&#?\w{1,32};/g, (escaped) => decodeHTML(escaped)],
];

function decodeOnce({ text, places }: Decoding, [pattern, decode]: Decoder): Decoding {
  const next: Decoding = { text: "", places: [] };
  let from = 0;
  const copyTo = (end: number): void => {
    next.text += text.slice(from, end);
    for (; from < end; from++) next.places.push(places[from] as number);
  };
  for (const { 0: escaped, index } of text.matchAll(pattern)) {
    copyTo(index);
    const decoded = decode(escaped);
    if (decoded === escaped) continue;
    next.text += decoded;
    for (let count = decoded.length; count > 0; count--) next.places.push(places[index] as number);
    from += escaped.length;
  }
  copyTo(text.length + 1);
  return next;
}

/** The text itself, and each way to read it with the escapes of scripts, addresses and pages undone. */
export function decodingsOf(text: string): Decoding[] {
  const found = new Map([
    [text, { text, places: Array.from({ length: text.length + 1 }, (_, place) => place) }],
  ]);
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    for (const known of [...found.values()]) {
      for (const decoder of DECODERS.filter(([pattern]) => known.text.search(pattern) >= 0)) {
        const next = decodeOnce(known, decoder);
        if (!found.has(next.text)) found.set(next.text, next);
      }
    }
  }
  return [...found.values()];
}
