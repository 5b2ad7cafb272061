import { centerOf } from "../screen/geometry";
import { type CalendarDate, datesIn, isSameDate, type Month, monthIn, monthsBetween, yearIn } from "./dates";
import { isInside, type SnapshotNode } from "./snapshot";
import { normalise, spacedName } from "./text-match";

const LEAST_DAYS = 28;
/** A month's heading and buttons lie within this of its first day. */
const HEADING_HEIGHT = 170;

/** One month of a date picker, as the screen shows it. */
export interface CalendarPage extends Month {
  /** From the first day to the last. */
  days: SnapshotNode[];
}

export interface Calendar {
  pages: CalendarPage[];
  /** The texts, buttons and fields above the days. */
  heading: SnapshotNode[];
}

/** A cell may have a price under its day. A box that lists all the days is no cell. */
function dayOf({ text }: SnapshotNode): number {
  return Number(/^(\d{1,2})(?:$|日| (?!\d+ \d))/.exec(normalise(text))?.[1] ?? 0);
}

function statedDate({ labels, hints, dataset, attributes }: SnapshotNode): CalendarDate | undefined {
  const readings = [
    ...labels,
    ...hints,
    ...Object.values(dataset),
    attributes["aria-label"] ?? "",
    attributes.datetime ?? "",
  ].map(datesIn);
  return readings.find((dates) => dates.length === 1)?.[0];
}

/** Runs of cells that count 1, 2, 3 and on. Days of the months before and after fall outside them. */
function dayRuns(nodes: SnapshotNode[]): SnapshotNode[][][] {
  const runs: SnapshotNode[][][] = [];
  for (const node of nodes.filter((one) => dayOf(one) > 0 && !one.field)) {
    const run = runs.at(-1);
    const cell = run?.at(-1);
    if (cell?.[0] && isInside(node, cell[0])) cell.push(node);
    else if (run && dayOf(node) === run.length + 1) run.push([node]);
    else if (dayOf(node) === 1) runs.push([[node]]);
  }
  return runs.filter(({ length }) => length >= LEAST_DAYS && length <= 31);
}

function headedMonth(heading: SnapshotNode[]): Month | null {
  const texts = heading
    .filter((node) => pagingOf(node) === null)
    .map(({ field, text }) => field?.value || text);
  // Weekdays are short words, and "Mar" is one in some languages.
  const month =
    texts.map((text) => (text.length > 3 || /月|may/i.test(text) ? monthIn(text) : null)).find(Boolean) ??
    texts.map(monthIn).find(Boolean);
  const year = texts.map(yearIn).find(Boolean);
  return month && year ? { year, month } : null;
}

/** Finds a date picker among these nodes, by what a player sees and by no library's names. */
export function readCalendar(all: SnapshotNode[]): Calendar | null {
  const nodes = all.filter(({ visible }) => visible);
  const runs = dayRuns(nodes);
  const cells = runs.flat(2);
  if (cells.length === 0) return null;
  const top = Math.min(...cells.map(({ bbox }) => bbox.y));
  const [left, right] = [
    Math.min(...cells.map(({ bbox }) => bbox.x)) - 60,
    Math.max(...cells.map(({ bbox }) => bbox.x + bbox.width)) + 60,
  ];
  const heading = nodes
    .filter(
      ({ bbox }) =>
        bbox.y + bbox.height <= top + 2 &&
        bbox.y > top - HEADING_HEIGHT &&
        centerOf(bbox).x > left &&
        centerOf(bbox).x < right,
    )
    .sort((a, b) => Math.round((b.bbox.y - a.bbox.y) / 20));
  const first = headedMonth(heading);
  const pages = runs.flatMap((run, index): CalendarPage[] => {
    const headed = first && {
      year: first.year + Math.floor((first.month - 1 + index) / 12),
      month: ((first.month - 1 + index) % 12) + 1,
    };
    const month = run[14]?.map(statedDate).find(Boolean) ?? headed;
    const days = run.map((cell) => ({
      ...(cell.at(-1) as SnapshotNode),
      disabled: cell.some(({ disabled }) => disabled),
    }));
    return month ? [{ year: month.year, month: month.month, days }] : [];
  });
  return pages.length > 0 ? { pages, heading } : null;
}

export function dayIn({ pages }: Calendar, date: CalendarDate): SnapshotNode | undefined {
  return pages.find((page) => isSameDate({ ...page, day: date.day }, date))?.days[date.day - 1];
}

export function monthsAway({ pages: [first] }: Calendar, date: Month): number {
  return first ? monthsBetween(first, date) : 0;
}

/** By how many months a button turns the calendar; null if it is no such button. */
export function pagingOf({
  dataset,
  aria_role: role,
  text,
  labels,
  hints,
  attributes,
}: SnapshotNode): number | null {
  if (!/^(button|clickable|link)$/.test(role)) return null;
  const words = normalise(
    [text, ...labels, ...hints, ...Object.values(dataset), spacedName(attributes.class)].join(" "),
  );
  const isBack = /\b(prev|previous|last (month|year)|back)\b|[<‹«◀←]|前|上/.test(words);
  if (isBack === /\b(next|forward)\b|[>›»▶→]|次|翌|下/.test(words)) return null;
  return (isBack ? -1 : 1) * (/\b(year|super|double)\b|[«»年]|<<|>>/.test(words) ? 12 : 1);
}
