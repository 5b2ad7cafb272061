import { normalise } from "./text-match";

export interface Quantity {
  value: number;
  unit: string;
}

const NUMBER =
  /(?:(?<![\p{L}\d])[-−])?(?:\d{1,3}(?:[ ']\d{3})+(?!\d)|\d+)(?:[.,]\d+)*|(?<![\p{L}\d.])-?\.\d+/u;

/** Each unit's kind, and its size in that kind's first unit. */
const UNITS: Record<string, [kind: string, size: number]> = {
  kg: ["mass", 1],
  g: ["mass", 0.001],
  lb: ["mass", 0.45359237],
  lbs: ["mass", 0.45359237],
  m: ["length", 1],
  cm: ["length", 0.01],
  km: ["length", 1000],
  s: ["time", 1],
  min: ["time", 60],
  h: ["time", 3600],
};

/** A comma before exactly three digits groups them. Of a comma and a point together, the last is the decimal mark. */
function parseDigits(digits: string): number {
  const plain = digits.replace(/[ ']/g, "").replace("−", "-");
  const marks = plain.match(/[.,]/g) ?? [];
  const groups = new Set(marks).size === 1 && (marks.length > 1 || /^-?[1-9]\d{0,2},\d{3}$/.test(plain));
  return Number(groups ? plain.replace(/[.,]/g, "") : plain.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
}

/** The first number in a text, and the word after it. */
export function firstQuantity(text: string): Quantity | null {
  const plain = normalise(text);
  const match = NUMBER.exec(plain);
  if (!match) return null;
  const unit = /^ ?([\p{L}%]+)/u.exec(plain.slice(match.index + match[0].length))?.[1] ?? "";
  return { value: parseDigits(match[0]), unit };
}

/** A value as a template gives it: one number, and perhaps a unit or a currency sign. */
export function readQuantity(text: string): Quantity | null {
  const rest = normalise(text).replace(NUMBER, "");
  return /^\p{Sc}?\+? ?[\p{L}%\p{Sc}]*$/u.test(rest) ? firstQuantity(text) : null;
}

/** The quantity in the unit that a field's texts name, if they name one of its kind. */
export function inUnitOf({ value, unit }: Quantity, texts: string[]): number {
  const [kind, size] = (Object.hasOwn(UNITS, unit) && UNITS[unit]) || [];
  const words = texts.flatMap((text) => normalise(text).match(/(?<![\p{L}'’])\p{L}+/gu) ?? []);
  const theirs = words.filter((word) => Object.hasOwn(UNITS, word) && UNITS[word]?.[0] === kind);
  const theirSize = theirs.includes(unit) ? size : UNITS[theirs[0] ?? ""]?.[1];
  return size && theirSize ? Number(((value * size) / theirSize).toPrecision(6)) : value;
}
