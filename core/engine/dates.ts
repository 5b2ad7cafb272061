import { DAY } from "../values/time";
import { normalise } from "./text-match";

/** Months count from 1. */
export interface Month {
  year: number;
  month: number;
}

export interface CalendarDate extends Month {
  day: number;
}

export type DatePart = keyof CalendarDate;

const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl"];

let monthsByName: Map<string, number> | undefined;

function monthNames(): Map<string, number> {
  monthsByName ??= new Map([
    ...LANGUAGES.toReversed().flatMap((language) =>
      (["short", "long"] as const).flatMap((month) => {
        const format = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
        const name = (index: number): string =>
          normalise(format.format(Date.UTC(2000, index))).replace(".", "");
        return Array.from({ length: 12 }, (_, index) => [name(index), index + 1] as const);
      }),
    ),
    ["sept", 9],
  ]);
  return monthsByName;
}

/** The month that a text names in words. The last such word, since a weekday may be spelt like one. */
export function monthIn(text: string): number | null {
  const plain = normalise(text);
  const numbered = /(\d{1,2}) ?[月월]/.exec(plain)?.[1];
  const named = (plain.match(/\p{L}+/gu) ?? []).flatMap((word) => monthNames().get(word) ?? []);
  return numbered ? Number(numbered) : (named.at(-1) ?? null);
}

export function yearIn(text: string): number | null {
  return Number(/(?<!\d)(1[89]|2[01])\d\d(?!\d)/.exec(normalise(text))?.[0]) || null;
}

function dateAt(ms: number): CalendarDate {
  const date = new Date(ms);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function isSameDate(a: CalendarDate, b: CalendarDate): boolean {
  return a.year === b.year && a.month === b.month && a.day === b.day;
}

export function monthsBetween(from: Month, to: Month): number {
  return (to.year - from.year) * 12 + to.month - from.month;
}

/** Every date that a text with a four-digit year could mean: 04/02/1990 is two. */
export function datesIn(text: string): CalendarDate[] {
  const plain = normalise(text).replace(/t?\d{1,2}:\d\d.*/, "");
  const year = yearIn(plain);
  if (!year) return [];
  const named = /[月월]/.test(plain) ? null : monthIn(plain);
  const [a = 0, b = 0, extra] = (plain.replace(String(year), " ").match(/\d+/g) ?? []).map(Number);
  const isYearFirst = !/\d/.test(plain.slice(0, plain.indexOf(String(year))));
  const orders = named
    ? b
      ? []
      : [[named, a]]
    : extra
      ? []
      : isYearFirst || a === b
        ? [[a, b]]
        : [
            [a, b],
            [b, a],
          ];
  return orders
    .map(([month = 0, day = 0]) => ({ year, month, day }))
    .filter((date) => isSameDate(date, dateAt(Date.UTC(date.year, date.month - 1, date.day))));
}

/** A date as a template gives it. Null if it is none, or could be two. Dots put the day first, as all who use them do. */
export function readTemplateDate(text: string, nowMs: number): CalendarDate | null {
  const relative = /^today(?: ?([+-]) ?(\d{1,5}))?$/.exec(normalise(text));
  if (relative) return dateAt(nowMs + Number(`${relative[1] ?? ""}${relative[2] ?? 0}`) * DAY);
  const dates = datesIn(text);
  return dates.length === 1 || /^\d+\.\d+\.\d{4}$/.test(normalise(text)) ? (dates.at(-1) ?? null) : null;
}

const PATTERN =
  /^(y{4}|a{4}|j{4}|mm?|dd?|tt|jj)([-/. ]+)(mm?|dd?|tt|jj)([-/. ]+)(y{4}|a{4}|j{4}|mm?|dd?|tt|jj)$/;

/** The date written to a pattern such as `MM/DD/YYYY`; null if the text is no such pattern. */
export function formatDate({ year, month, day }: CalendarDate, pattern = "yyyy-mm-dd"): string | null {
  const parts = PATTERN.exec(
    /[a-z]{1,4}[-/. ]+[a-z]{1,2}[-/. ]+[a-z]{1,4}(?=\)?$)/.exec(normalise(pattern))?.[0] ?? "",
  );
  const write = (part: string): string =>
    /[a-z]/.test(part)
      ? String(part.length === 4 ? year : part[0] === "m" ? month : day).padStart(part.length, "0")
      : part;
  return parts ? parts.slice(1).map(write).join("") : null;
}

/** Which part of a date a field with this name holds. */
export function partNamed(text: string): DatePart | null {
  const plain = normalise(text).replace(/生年月日|birthday/g, "");
  const patterns: [DatePart, RegExp][] = [
    ["year", /\b(year|yyyy|jahr|année|año)\b|年/],
    ["month", /\b(month|mm|monat|mois|mes)\b|月/],
    ["day", /\b(day|dd|tag|jour|día)\b|日/],
  ];
  const named = patterns.filter(([, pattern]) => pattern.test(plain));
  return named.length === 1 ? (named[0]?.[0] ?? null) : null;
}
