import { z } from "zod";

/** What one of each unit is worth, in bytes or in milliseconds. */
const UNITS = {
  size: { B: 1, kB: 1e3, MB: 1e6, GB: 1e9, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 },
  time: { ms: 1, s: 1000, sec: 1000, second: 1000, min: 60_000, minute: 60_000 },
};
const EXAMPLES = { size: "5 MB", time: "3 s or 8 ms" };

export type Dimension = keyof typeof UNITS;

const AMOUNT = /^(\+)? ?(\d{1,12}|\d{0,12}[.,]\d{1,6}) ?([a-z]{1,7}|%)$/i;
/** "1,500" is a number and a half to some, and fifteen hundred to others. */
const AMBIGUOUS = /[1-9]\d*,\d{3}(?!\d)/;

interface Amount {
  /** In bytes or milliseconds, or with `isShare` from 0 up. */
  value: number;
  /** It was written with a plus: so much more than some other figure. */
  isGrowth: boolean;
  isShare: boolean;
}

/** Reads "5 MB", "+500 kB" or "+10%". */
export function readAmount(text: string, dimension: Dimension): Amount | undefined {
  const [, plus, digits = "", typed = ""] = AMOUNT.exec(text.normalize("NFKC").trim()) ?? [];
  const unit = typed.toLowerCase();
  const isShare = unit === "%";
  const worth = isShare
    ? plus && 0.01
    : Object.entries(UNITS[dimension]).find(([name]) =>
        [name.toLowerCase(), name.length > 2 && `${name.toLowerCase()}s`].includes(unit),
      )?.[1];
  return worth
    ? { value: Number(digits.replace(",", ".")) * worth, isGrowth: Boolean(plus), isShare }
    : undefined;
}

/** A unit is required, since YAML reads `+500` as 500 and nobody can tell seconds from milliseconds. */
export function amountText(dimension: Dimension, { mayGrow = false } = {}): z.ZodString {
  const rule = `must be a number with its unit, such as ${EXAMPLES[dimension]}${mayGrow ? ", or a growth such as +10%" : ""}`;
  return z
    .string(rule)
    .max(40, { error: rule, abort: true })
    .refine((text) => !AMBIGUOUS.test(text), {
      error:
        "has a comma that could be a decimal mark or stand between thousands. Use a point, or leave it out",
      abort: true,
    })
    .refine((text) => {
      const amount = readAmount(text, dimension);
      return amount !== undefined && (mayGrow || !amount.isGrowth);
    }, rule);
}

export function sizeWords(bytes: number): string {
  const mebibytes = Math.round(bytes / 2 ** 20);
  if (mebibytes > 0 && Math.abs(mebibytes * 2 ** 20 - bytes) <= 1) return `${mebibytes} MiB`;
  return bytes < 1e5 ? `${Math.ceil(bytes / 1000)} kB` : `${Math.round(bytes / 1e5) / 10} MB`;
}

export function amountWords(value: number, dimension: Dimension): string {
  if (dimension === "size") return sizeWords(value);
  return value < 1000 ? `${Math.round(value * 10) / 10} ms` : `${Math.round(value / 100) / 10} s`;
}
