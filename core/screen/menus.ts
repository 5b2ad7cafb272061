import { type Gesture, pressedPoints } from "../input/gesture";
import { type Box, centerOf, contains, enclose } from "./geometry";
import type { Screen } from "./screen";
import { asksForChoice, asksForName, isSideControl, meaningOfLabel, plain } from "./vocabulary";

const MAX_LABEL_LENGTH = 24;
/** In heights of a row: the gap to the next one, and how far a cursor or a highlight reaches beside and above one. */
const REACH = { gap: 3, beside: 4, above: 1 };
/** A line with a number in it reports on play. */
const STATUS = /\d|\bscore\b/;

export interface MenuRow {
  text: string;
  box: Box;
}

/** A column of labels, two or more of which are words that menus use. */
export interface Menu {
  /** From the top down. With none, the whole screen is a form to fill in before play. */
  rows: MenuRow[];
  /** With room for a cursor or a highlight. */
  box: Box;
}

function isMenuWord({ text }: MenuRow): boolean {
  const words = plain(text);
  // A column of X on a board is no column of close buttons.
  if (words.length < 2) return false;
  return meaningOfLabel(text) !== null || words === "back" || (isSideControl(text) && !STATUS.test(words));
}

function isNextRow({ box: above }: MenuRow, { box }: MenuRow): boolean {
  const height = Math.max(above.height, box.height);
  const gap = box.y - above.y - above.height;
  const isAligned =
    Math.abs(box.x - above.x) < 2 * height || Math.abs(centerOf(box).x - centerOf(above).x) < height;
  return isAligned && gap > -height / 4 && gap < REACH.gap * height;
}

/** A button is wider than its label, so anywhere beside a row counts. */
export function isPressedOn({ rows, box }: Menu, gesture: Gesture): boolean {
  return rows.length > 0 && pressedPoints(gesture).some((point) => contains(box, point));
}

/** Buttons that stand in one row or one column. Things that flash all over the screen are a board's. */
export function menuOfButtons(boxes: Box[]): Menu | null {
  if (boxes.length === 0) return null;
  const box = boxes.reduce(enclose);
  const isInLine = boxes.some(({ width, height }) => width === box.width || height === box.height);
  return isInLine ? { rows: boxes.map((each) => ({ text: "", box: each })), box } : null;
}

/** The menu that lies on the game, if one does. */
export function findMenu({
  texts,
  surface,
  isTyping,
}: Pick<Screen, "texts" | "surface" | "isTyping">): Menu | null {
  // A page may keep such a label beside its board for good, but a canvas draws it only while it asks.
  const isForm = texts.some(
    ({ text, box, source }) => box && source !== "dom" && (asksForChoice(text) || asksForName(text)),
  );
  if (isForm || isTyping) return { rows: [], box: surface };
  const labels = texts
    .flatMap(({ text, box }) =>
      box && text.length <= MAX_LABEL_LENGTH && plain(text) && contains(surface, centerOf(box))
        ? [{ text, box }]
        : [],
    )
    .sort((a, b) => a.box.y - b.box.y);
  const columns: MenuRow[][] = [];
  for (const label of labels) {
    const column = columns.find((rows) => isNextRow(rows.at(-1) as MenuRow, label));
    if (column) column.push(label);
    else columns.push([label]);
  }
  const rows = columns.find((column) => column.filter(isMenuWord).length > 1);
  if (!rows) return null;
  const { x, y, width, height } = rows.map(({ box }) => box).reduce(enclose);
  const rowHeight = Math.max(...rows.map(({ box }) => box.height));
  const [beside, above] = [REACH.beside * rowHeight, REACH.above * rowHeight];
  return {
    rows,
    box: { x: x - beside, y: y - above, width: width + 2 * beside, height: height + 2 * above },
  };
}
