import { z } from "zod";
import { readTemplateDate } from "../engine/dates";
import { readQuantity } from "../engine/numbers";
import { keyName } from "../input/key-names";

export const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
const MAX_TEXT = 2000;

export function hasVariable(text: string): boolean {
  return text.search(VARIABLE) >= 0;
}

export const anyText = z.string("must be text").max(MAX_TEXT, `is longer than ${MAX_TEXT} characters`);
export const words = anyText.refine(
  (text) => text.trim() !== "",
  "is empty. Put text that starts with # in quotes",
);

/** Text that a reader must understand. What holds a variable is read once it has its value. */
function readable(read: (text: string) => unknown, rule: string): z.ZodType<string> {
  return words.refine((text) => hasVariable(text) || read(text) !== null, rule);
}

export const key = readable(keyName, "is not a key. Use a name such as ArrowLeft, Space, Enter or W");
export const quantity = readable(readQuantity, "is not a number, such as 3 or 20kg");
export const date = readable(
  (text) => readTemplateDate(text, Date.UTC(2000, 0)),
  "is not a date that can be read only one way. Write it as 1990-04-02, or as today+7",
);
export const address = readable(
  (text) => (/^https?:$/.test(URL.parse(text, "http://game/")?.protocol ?? "") ? text : null),
  "must be an http or https address, or a path",
);
export const place = readable(
  (text) => (/^(offset|at)\s*:/i.test(text) ? PLACE.exec(text) : text),
  "must be center, offset:x,y, at:x,y or a CSS selector",
);
export const PLACE = /^(offset|at)\s*:\s*([+-]?\d{1,5})\s*,\s*([+-]?\d{1,5})$/i;

// YAML is read with every value as text, so that 007 and 1.10 stay as they were typed.

export function number(min: number, max: number): z.ZodType<number> {
  const rule = `must be a number from ${min} to ${max}`;
  return z.preprocess(
    (value) =>
      typeof value === "string" && value.trim() ? Number(value.normalize("NFKC").replaceAll("_", "")) : value,
    z.number(rule).min(min, rule).max(max, rule),
  );
}

export function count(min: number, max: number): z.ZodType<number> {
  return number(min, max).refine(Number.isInteger, "must be a whole number");
}

export const flag = z.preprocess((value) => {
  const word = String(value).normalize("NFKC").toLowerCase();
  return /^(true|yes|on)$/.test(word) || (/^(false|no|off)$/.test(word) ? false : value);
}, z.boolean("must be true or false"));

export function oneOf<const Names extends readonly string[]>(names: Names): z.ZodType<Names[number]> {
  return z.preprocess(
    (value) =>
      typeof value === "string" ? value.normalize("NFKC").trim().toLowerCase().replace(/[ -]/g, "_") : value,
    z.enum(names, `must be one of ${names.join(", ")}`),
  );
}
