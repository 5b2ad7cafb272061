/** Case, width and spacing make no difference. */
export function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\u200b-\u200f\u2066-\u2069\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Words alone, without the marks and icons around them. Signs stay on numbers, and after a word as in C++. */
export function wordsOf(text: string): string {
  return (
    normalise(text).match(/(?:(?<![\p{L}\p{N}])-(?=\d))?[\p{L}\p{M}\p{N}]+(?:(?<=\d)[.,]\d+)*[+#]*/gu) ?? []
  ).join(" ");
}

/** A name from code as words: `playButton` and `play-button` both get a space. */
export function spacedName(name = ""): string {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
}

export const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Whether the text has these words in a row. "Play" is not in "Display". */
export function hasWords(text: string, wanted: string): boolean {
  const [all, part] = [wordsOf(text), wordsOf(wanted)];
  if (!part) return normalise(text).includes(normalise(wanted));
  const squeezed = (words: string): string => words.replaceAll(" ", "");
  return UNSPACED_SCRIPT.test(part)
    ? squeezed(all).includes(squeezed(part))
    : ` ${all} `.includes(` ${part} `) || squeezed(all) === squeezed(part);
}

/** From here up, a text is the one that was asked for, and not only one that has it inside. */
export const WHOLE_MATCH = 0.9;

/** 1 for the same text, less for the same words, and by its share of the text for a part. 0 otherwise. */
export function exactness(text: string, wanted: string): number {
  if (!text) return 0;
  if (normalise(text) === normalise(wanted)) return 1;
  const [all, part] = [wordsOf(text).replaceAll(" ", ""), wordsOf(wanted).replaceAll(" ", "")];
  if (!part || !all.includes(part)) return 0;
  if (all === part) return 0.95;
  return hasWords(text, wanted)
    ? 0.3 + (0.4 * part.length) / all.length + (all.startsWith(part) ? 0.1 : 0)
    : 0;
}
