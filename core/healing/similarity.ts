import { distance } from "fastest-levenshtein";
import { hasWords, UNSPACED_SCRIPT, wordsOf } from "../engine/text-match";
import { isPurchase } from "../screen/vocabulary";
import { ASIDE, BACKWARD, DESTRUCTIVE, FILLERS, MEANINGS, NEAR_MEANINGS } from "./lexicon";

/** What a synonym, and a word with a near meaning, are worth beside the word itself. */
const SYNONYM = 0.95;
const NEAR = 0.8;
/** Spellings less alike than this are different words. */
const MIN_SPELLING = 0.75;
const LONGEST_PHRASE = 18;
const MAX_LENGTH = 120;
const SYMBOLS: [RegExp, string][] = [
  [/^[▶►▷]/u, "start"],
  [/^[×✕✖✗╳]/u, "close"],
  [/^[✓✔]/u, "submit"],
  [/^[→›»]/u, "next"],
  [/^[←‹«]/u, "back"],
  [/^🗑/u, "delete"],
];

/** Each phrase with its meaning. A filler's is empty. */
const PHRASES = new Map(
  Object.entries({ "": FILLERS, ...MEANINGS }).flatMap(([meaning, list]) =>
    list.split("|").map((phrase) => [wordsOf(phrase), meaning] as const),
  ),
);

interface Unit {
  words: string;
  meaning: string | null;
}

function isBoundary(words: string, at: number): boolean {
  const around = words.slice(Math.max(0, at - 1), at + 1);
  return at === words.length || around.includes(" ") || UNSPACED_SCRIPT.test(around);
}

/** Splits a text into the longest known phrases, and the words between them. */
function unitsOf(text: string): Unit[] {
  const words = wordsOf(text).slice(0, MAX_LENGTH);
  if (!words) {
    const meaning = SYMBOLS.find(([symbol]) => symbol.test(text.trim()))?.[1];
    return meaning ? [{ words: text, meaning }] : [];
  }
  const units: Unit[] = [];
  let unknown = "";
  const endUnknown = (): void => {
    units.push(...unknown.split(" ").flatMap((word) => (word ? [{ words: word, meaning: null }] : [])));
    unknown = "";
  };
  for (let at = 0; at < words.length; ) {
    let end = at === 0 || isBoundary(words, at) ? Math.min(words.length, at + LONGEST_PHRASE) : at;
    while (end > at && !(isBoundary(words, end) && PHRASES.has(words.slice(at, end)))) end--;
    if (end === at) {
      unknown += words[at++];
      continue;
    }
    endUnknown();
    const meaning = PHRASES.get(words.slice(at, end));
    if (meaning) units.push({ words: words.slice(at, end), meaning });
    at = end;
  }
  endUnknown();
  return units;
}

export function meaningsOf(text: string): string[] {
  return [...new Set(unitsOf(text).flatMap(({ meaning }) => meaning ?? []))];
}

function areNear(a: string, b: string): boolean {
  return (
    a === b || NEAR_MEANINGS.some(([one, other]) => (one === a && other === b) || (one === b && other === a))
  );
}

function likeness(a: Unit, b: Unit): number {
  if (a.words === b.words) return 1;
  if (a.meaning && b.meaning)
    return a.meaning === b.meaning ? SYNONYM : areNear(a.meaning, b.meaning) ? NEAR : 0;
  const spelling = 1 - distance(a.words, b.words) / Math.max(a.words.length, b.words.length);
  return spelling >= MIN_SPELLING && !/\d/.test(a.words) ? Math.min(SYNONYM, spelling + 0.1) : 0;
}

function areOwnSynonyms(a: string, b: string, synonyms: string[][]): boolean {
  const has = (list: string[], text: string): boolean =>
    list.some((word) => hasWords(word, text) && hasWords(text, word));
  return synonyms.some((list) => has(list, a) && has(list, b));
}

/** From 0 to 1: how far two labels mean the same. */
export function similarity(a: string, b: string, synonyms: string[][] = []): number {
  if (!a || !b) return 0;
  if ((wordsOf(a) || a) === (wordsOf(b) || b)) return 1;
  if (areOwnSynonyms(a, b, synonyms)) return SYNONYM;
  const [ours, theirs] = [unitsOf(a), unitsOf(b)];
  const covered = (some: Unit[], others: Unit[]): number =>
    some.reduce((sum, unit) => sum + Math.max(0, ...others.map((other) => likeness(unit, other))), 0) /
    Math.max(1, some.length);
  const shares = [covered(ours, theirs), covered(theirs, ours)];
  // A label that gains or loses a word mostly keeps its meaning.
  return Math.min(SYNONYM, 0.7 * Math.max(...shares) + 0.3 * Math.min(...shares));
}

export function isDestructive(text: string): boolean {
  return isPurchase(text) || meaningsOf(text).some((meaning) => meaning in DESTRUCTIVE);
}

/** Why a step for `from` must never be turned toward `to`, however alike the two look. Null if it may be. */
export function objectionTo(from: string, to: string, synonyms: string[][] = []): string | null {
  const [ours, theirs] = [meaningsOf(from), meaningsOf(to)];
  const foreign = theirs.filter((meaning) => !ours.some((own) => areNear(own, meaning)));
  if (foreign.some((meaning) => meaning in DESTRUCTIVE) || (isPurchase(to) && !isDestructive(from)))
    return "It is destructive, or costs money.";
  const turnsBack = (meanings: string[]): boolean => meanings.some((meaning) => meaning in BACKWARD);
  if (turnsBack(foreign) || (turnsBack(ours) && theirs.length > 0 && !turnsBack(theirs)))
    return "It means the opposite.";
  if (areOwnSynonyms(from, to, synonyms)) return null;
  // One known word does not tell what a sentence means: "Count me in" is no amount.
  const units = unitsOf(to);
  const isUnderstood = 2 * units.filter(({ meaning }) => meaning).length > units.length;
  const isOther = ours.length > 0 && isUnderstood && foreign.length === theirs.length;
  if (isOther || foreign.some((meaning) => meaning in ASIDE)) return "It means something else.";
  const [was, now] = [from, to].map((text) => wordsOf(text).match(/\d+/g)?.join());
  return was && now && was !== now ? "It has another number." : null;
}
