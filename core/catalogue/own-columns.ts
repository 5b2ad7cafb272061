import { plainName } from "../text/names";

/** A game's cells in the catalogue's own columns, by their titles. Untrusted text. */
export type OwnCells = Record<string, string>;

export const MAX_OWN_COLUMNS = 20;
export const MAX_TITLE = 60;
export const MAX_CELL = 500;

/** A title may be any word, such as "constructor". */
export function cellOf(cells: OwnCells, title: string): string {
  return Object.hasOwn(cells, title) ? (cells[title] ?? "") : "";
}

/** An empty cell removes one. `titles` has the catalogue's spelling of each title, by its plain form. */
export function withCells(before: OwnCells, given: OwnCells, titles: Map<string, string>): OwnCells {
  const cells = new Map(Object.entries(before));
  for (const [title, cell] of Object.entries(given)) cells.set(titles.get(plainName(title)) ?? title, cell);
  const filled = [...cells].filter(([, cell]) => cell);
  if (filled.length > MAX_OWN_COLUMNS)
    throw new Error(
      `A game can have ${MAX_OWN_COLUMNS} columns of its own. Import an empty cell to remove one.`,
    );
  return Object.fromEntries(filled);
}

/** Reads 12345, 12,345, 12.345, 12 345, 12,5, 12.5k and 1.25E+04 as a spreadsheet's author meant them. */
export function numberIn(cell: string): number | undefined {
  const match =
    /^(-?(?:[1-9]\d{0,2}(?:([\s,.'’])\d{3})(?:\2\d{3})*|\d+))(?:[.,](\d+))?(e[+-]?\d\d?)?\s?([km])?$/i.exec(
      cell.normalize("NFKC"),
    );
  if (!match) return undefined;
  const [, whole = "", , fraction = "0", exponent = "", unit = ""] = match;
  return (
    Number(`${whole.replace(/[^\d-]/g, "")}.${fraction}${exponent}`) *
    ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1)
  );
}

const words = new Intl.Collator("en", { numeric: true });

/** The largest numbers first, then words from A, then empty cells. Rows that tie keep their order. */
export function sortByCell<Row>(rows: Row[], cellIn: (row: Row) => string | null | undefined): Row[] {
  const keyed = rows.map((row) => {
    const cell = cellIn(row) ?? "";
    const number = numberIn(cell);
    return { row, cell, number: number ?? 0, group: number !== undefined ? 0 : cell ? 1 : 2 };
  });
  keyed.sort(
    (a, b) => a.group - b.group || b.number - a.number || (a.group === 1 ? words.compare(a.cell, b.cell) : 0),
  );
  return keyed.map(({ row }) => row);
}

/** The cell that says how much a game is played, if a title and its number suggest one. */
export function playsIn(cells: OwnCells = {}): string | undefined {
  const counts = Object.entries(cells).filter(([, cell]) => numberIn(cell) !== undefined);
  return [/plays|played/i, /sessions|visits|views|players|\b[dm]au\b/i]
    .map((pattern) => counts.find(([title]) => pattern.test(title))?.[1])
    .find(Boolean);
}
