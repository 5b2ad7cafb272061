import { decodingsOf } from "./decodings";

/** Shorter secrets count only where they stand alone. */
const MIN_INNER_LENGTH = 6;
/** Pages and browsers cut and wrap long texts, so any piece of a secret that is this long counts too. */
const PIECE_LENGTH = 16;
/** A text of this length may have been cut, and counts a secret's first few characters at its end. */
const CUT = { text: 40, secret: 4 };
const LETTER = /[\p{L}\p{N}]/u;
const BASE64 = /[\w+/=-]/;

export type Span = [start: number, end: number];

/** In lower case, with each character in its place. */
function folded(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

/** Its base64 depends on what stands before it, in three ways. Characters that its neighbours share are left out. */
function base64Of(text: string): string[] {
  const utf8 = String.fromCharCode(...new TextEncoder().encode(text));
  const spellings = /[^\0-\xff]/.test(text) ? [utf8] : [utf8, text];
  return spellings
    .flatMap((bytes) =>
      [0, 1, 2].map((before) =>
        btoa("\0".repeat(before) + bytes).slice(
          Math.ceil((before * 4) / 3),
          Math.floor(((before + bytes.length) * 4) / 3),
        ),
      ),
    )
    .flatMap((standard) => [standard, standard.replaceAll("+", "-").replaceAll("/", "_")]);
}

/** Looks for some texts, and for long pieces of them. */
class Needles {
  private readonly short: string[] = [];
  private readonly pieces = new Set<string>();

  constructor(texts: string[]) {
    for (const text of new Set(texts.filter(Boolean).map(folded))) {
      if (text.length < PIECE_LENGTH) this.short.push(text);
      for (let at = 0; at + PIECE_LENGTH <= text.length; at++)
        this.pieces.add(text.slice(at, at + PIECE_LENGTH));
    }
  }

  *in(text: string): Generator<Span> {
    for (const needle of this.short) {
      for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
        const end = at + needle.length;
        const isInside = LETTER.test(text[at - 1] ?? "") || LETTER.test(text[end] ?? "");
        if (needle.length >= MIN_INNER_LENGTH || !isInside) yield [at, end];
      }
    }
    for (let at = 0; this.pieces.size > 0 && at + PIECE_LENGTH <= text.length; at++)
      if (this.pieces.has(text.slice(at, at + PIECE_LENGTH))) yield [at, at + PIECE_LENGTH];
  }
}

/** Makes a function that finds where a text holds any of the secrets, however it is escaped or encoded. */
export function secretFinder(secrets: string[]): (text: string) => Span[] {
  // A page shows any run of spaces as one.
  const plain = new Needles(secrets.flatMap((secret) => [secret, secret.replace(/\s+/g, " ").trim()]));
  const encoded = new Needles(
    secrets
      .flatMap((secret) => [
        secret,
        JSON.stringify(secret).slice(1, -1),
        encodeURIComponent(secret.toWellFormed()),
      ])
      .flatMap(base64Of)
      .filter(({ length }) => length >= MIN_INNER_LENGTH),
  );
  const starts = secrets.map((secret) => folded(secret).slice(0, PIECE_LENGTH));

  function* spansIn(text: string): Generator<Span> {
    yield* plain.in(text);
    let covered = 0;
    for (let [start, end] of encoded.in(text)) {
      if (end <= covered) continue;
      while (start > covered && BASE64.test(text[start - 1] ?? "")) start--;
      while (BASE64.test(text[end] ?? "")) end++;
      covered = end;
      yield [start, end];
    }
    for (let length = CUT.secret; text.length >= CUT.text && length < PIECE_LENGTH; length++)
      if (starts.some((start) => start.startsWith(text.slice(-length))))
        yield [text.length - length, text.length];
  }

  return (original) =>
    decodingsOf(original).flatMap(({ text, places }) =>
      [...spansIn(folded(text))].map(
        ([start, end]): Span => [places[start] as number, places[end] as number],
      ),
    );
}
