import { z } from "zod";
import { MAX_CELL, MAX_OWN_COLUMNS, MAX_TITLE, type OwnCells } from "../catalogue/own-columns";
import { splitTags, tagsSchema } from "../catalogue/tags";
import { DEVICES, type Device } from "../evidence/report";
import { parseTargetUrl } from "../network/target-url";
import { name } from "../text/names";
import { oneLine } from "../text/text";
import { MAX_ADDRESS_LENGTH, MAX_GAMES_AT_ONCE } from "../workspace/limits";
import { usedColumns } from "./columns";
import { isAddress, readLooseLines } from "./loose-list";
import { readTable, type Table } from "./table";

/** What a list says of a game. What it leaves out is left alone. */
export interface ListedGame {
  url: string;
  name?: string;
  project?: string;
  tags: string[];
  devices?: Device[];
  /** Of the columns that Playproof has no use for itself. An empty cell removes what the game had. */
  columns?: OwnCells;
}

export type ListRow = { line: number } & (
  | { game: ListedGame }
  | { error: string; text: string }
  | { skipped: string; text: string }
);

export interface ParsedList {
  rows: ListRow[];
  /** Headers whose columns are kept as the catalogue's own, and those past the limit or repeated, which are not. */
  ownColumns: string[];
  ignoredColumns: string[];
}

type Cells = { url: string } & Partial<Record<"name" | "project" | "tags" | "devices", string>>;

const DEVICE_WORDS = new Map<string, readonly Device[]>([
  ...["desktop", "pc", "computer"].map((word) => [word, ["desktop"]] as const),
  ...["mobile", "phone"].map((word) => [word, ["mobile"]] as const),
  ...["both", "all"].map((word) => [word, DEVICES] as const),
]);
const details = z.object({
  name: name("game").optional(),
  project: name("project").optional(),
  tags: tagsSchema,
});
const EMPTY = /^[\s,;]*$/;
/** `#1 Racer` and `#Hashtag` are names. */
const COMMENT = /^\s*#+(\s|$|https?:)/i;
const TOO_MANY = `A list can have at most ${MAX_GAMES_AT_ONCE} games. Import it in parts.`;

/** Reads a CSV or a pasted list. A bad row is reported in its place; a bad file throws in plain words. */
export function parseGameList(text: string): ParsedList {
  if (text.slice(0, 2000).includes("\0")) {
    throw new Error(
      "That is not a text file. In a spreadsheet, save the sheet as CSV, or copy and paste its cells.",
    );
  }
  // Word processors and chat add characters that take no room, and DOS ends a file with one.
  const lines = text.replace(/[\ufeff\u200b]|\p{Cc}$/gu, "").split(/\r\r?\n|\r|\n/);
  // A sheet may end in thousands of empty rows, and a description may take several lines.
  lines.length = lines.findLastIndex((line) => !EMPTY.test(line)) + 1;
  if (lines.length > 8 * MAX_GAMES_AT_ONCE) throw new Error(TOO_MANY);
  const table = readTable(lines);
  const { own, ignored } = otherColumns(table);
  const entries = table ? [...entriesAbove(table), ...tableEntries(table, own)] : looseEntries(lines);
  if (entries.length > MAX_GAMES_AT_ONCE) throw new Error(TOO_MANY);
  if (entries.every(({ isComment }) => isComment))
    throw new Error("The list has no games. Give one address on each line.");
  return {
    rows: entries.map(checkRow),
    ownColumns: [...own.keys()],
    ignoredColumns: ignored,
  };
}

function otherColumns(table: Table | null | undefined): { own: Map<string, number>; ignored: string[] } {
  const used = table ? usedColumns(table.columns) : [];
  const [own, ignored] = [new Map<string, number>(), [] as string[]];
  for (const [index, header] of table?.header.entries() ?? []) {
    const title = oneLine(header.normalize("NFC"), MAX_TITLE);
    if (!title || used.includes(index)) continue;
    if (own.size < MAX_OWN_COLUMNS && !own.has(title)) own.set(title, index);
    else ignored.push(title);
  }
  return { own, ignored };
}

interface Entry {
  line: number;
  text: string;
  cells: Cells;
  columns?: OwnCells;
  fault?: string;
  isComment?: boolean;
}

/** A title above the header is passed over, but a game there must not be. */
function entriesAbove({ above }: Table): Entry[] {
  const fault = "This line is above the header. If it is a game, move it below.";
  return above.flatMap((text, index) =>
    /https?:\/\//i.test(text) ? [{ line: index + 1, text, cells: { url: "" }, fault }] : [],
  );
}

function tableEntries({ header, columns, rows }: Table, own: Map<string, number>): Entry[] {
  return rows
    .filter(({ cells }) => !isDecoration(cells.join(" ")))
    .map(({ line, cells }) => {
      const at = (index: number | undefined): string => (index === undefined ? "" : (cells[index] ?? ""));
      const { url, name, project, devices, tags } = columns;
      return {
        line,
        text: cells.filter(Boolean).join(", "),
        cells: {
          url: at(url),
          name: at(name),
          project: at(project),
          devices: at(devices),
          tags: tags.map(at).join(),
        },
        columns:
          own.size > 0
            ? Object.fromEntries([...own].map(([title, index]) => [title, oneLine(at(index), MAX_CELL)]))
            : undefined,
        isComment: COMMENT.test(cells[0] ?? "") && !isAddress(at(url)),
        fault: cells.slice(header.length).some(Boolean)
          ? "This row has more cells than the header. Put quotation marks around a cell that holds the separator."
          : undefined,
      };
    });
}

function looseEntries(lines: string[]): Entry[] {
  const filled = [...lines.entries()].filter(([, text]) => !isDecoration(text));
  if (filled.length > MAX_GAMES_AT_ONCE) throw new Error(TOO_MANY);
  const listed = filled.filter(([, text]) => !COMMENT.test(text));
  const read = readLooseLines(listed.map(([, text]) => text));
  const byLine = new Map(listed.map(([index], at) => [index, read[at]]));
  return filled.flatMap(([index, text]): Entry[] => {
    const [line, found] = [index + 1, byLine.get(index)];
    if (!found) return [{ line, text, cells: { url: "" }, isComment: true }];
    if (found.spare.length === 0) return found.games.map((cells) => ({ line, text, cells }));
    const fault = `With no header, a line holds an address and a name, and this one also has "${shown(found.spare.join(", ")).slice(0, 60)}". Add a first line that names the columns, such as url,name,project,tags.`;
    return [{ line, text, cells: { url: "" }, fault }];
  });
}

/** An empty row, a rule or the fence of a code block. */
function isDecoration(text: string): boolean {
  return /^[\s,;|:"=-]*$|^\s*(```|sep=.$)/.test(text);
}

function checkRow({ line, text, cells, columns, fault, isComment }: Entry): ListRow {
  if (isComment)
    return { line, skipped: "This line starts with #, and is read as a comment.", text: shown(text) };
  try {
    if (fault) throw new Error(fault);
    const url = parseTargetUrl(cells.url, MAX_ADDRESS_LENGTH).href;
    const words = (cell = ""): string | undefined =>
      cell.normalize("NFC").replace(/\s+/g, " ").trim() || undefined;
    const parsed = details.safeParse({
      name: words(cells.name),
      project: words(cells.project),
      tags: splitTags(cells.tags ?? ""),
    });
    if (!parsed.success) throw new Error(parsed.error.issues[0]?.message);
    return { line, game: { url, ...parsed.data, devices: devicesOf(cells.devices ?? ""), columns } };
  } catch (error) {
    return { line, error: (error as Error).message, text: shown(text) };
  }
}

/** An address may hold a password, which is the very reason that it was refused. */
function shown(text: string): string {
  return text.slice(0, 200).replace(/\/\/[^/\s]*@/, "//");
}

function devicesOf(cell: string): Device[] | undefined {
  const words =
    cell
      .toLowerCase()
      .match(/[^\s,;|/+&]+/g)
      ?.filter((word) => word !== "and") ?? [];
  const unknown = words.find((word) => !DEVICE_WORDS.has(word));
  if (unknown) throw new Error(`"${unknown.slice(0, 40)}" is not a device. Use desktop, mobile or both.`);
  const named = words.flatMap((word) => DEVICE_WORDS.get(word) ?? []);
  return named.length > 0 ? DEVICES.filter((device) => named.includes(device)) : undefined;
}
