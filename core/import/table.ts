import { type CsvError, type Info, parse } from "csv-parse/sync";
import { type Columns, readHeader, usedColumns } from "./columns";

export interface TableRow {
  /** Where it starts in the file, from 1. */
  line: number;
  cells: string[];
}

export interface Table {
  /** The lines before the header. */
  above: string[];
  header: string[];
  columns: Columns;
  rows: TableRow[];
}

const DELIMITERS = ["\t", ",", ";", "|"];
/** For a list of one column, whose addresses may hold any of the others. */
const NO_DELIMITER = "\u001f";
const HEADER_WITHIN_LINES = 30;
const MAX_HEADER_LENGTH = 5000;

/** The rows under the first header. Undefined for a list that has none. */
export function readTable(lines: string[]): Table | undefined {
  for (const [index, line] of lines.slice(0, HEADER_WITHIN_LINES).entries()) {
    if (line.length > MAX_HEADER_LENGTH) continue;
    const [best] = DELIMITERS.flatMap((delimiter) => {
      const header = splitLine(line, delimiter);
      const columns = readHeader(header);
      return columns ? [{ delimiter, header, columns }] : [];
    }).sort(
      (a, b) =>
        usedColumns(b.columns).length - usedColumns(a.columns).length || b.header.length - a.header.length,
    );
    if (!best) continue;
    const { header, columns } = best;
    // A game that is called "Link" does not make its row a header.
    if (header.some((cell) => /^https?:\/\//i.test(cell))) return undefined;
    const rows = readRows(
      lines.slice(index + 1),
      header.length > 1 ? best.delimiter : NO_DELIMITER,
      index + 1,
    );
    return {
      above: lines.slice(0, index),
      header,
      columns,
      rows: rows.filter(({ cells }) => cells.join() !== header.join()),
    };
  }
  return undefined;
}

function records(text: string, delimiter: string): { record: string[]; info: Info }[] {
  const options = {
    delimiter,
    record_delimiter: "\n",
    relax_quotes: true,
    relax_column_count: true,
    ltrim: true,
  };
  try {
    return parse(text, { ...options, rtrim: true, info: true }) as never;
  } catch {
    // Spaces after a quoted cell need rtrim, and a cell such as `"Best" game` forbids it.
    return parse(text, { ...options, info: true }) as never;
  }
}

export function splitLine(line: string, delimiter: string): string[] {
  try {
    return (records(line, delimiter)[0]?.record ?? []).map((cell) => cell.trim());
  } catch {
    return line.split(delimiter).map((cell) => cell.trim());
  }
}

function readRows(lines: string[], delimiter: string, linesBefore: number): TableRow[] {
  let next = linesBefore + 1;
  try {
    return records(lines.join("\n"), delimiter)
      .map(({ record, info }) => {
        const line = next;
        next = linesBefore + info.lines + 1;
        return { line, cells: record.map((cell) => cell.trim()) };
      })
      .filter(({ cells }) => cells.some(Boolean));
  } catch (error) {
    if ((error as CsvError).code !== "CSV_QUOTE_NOT_CLOSED") throw error;
    const line = linesBefore + 1 + lines.findLastIndex((text) => text.split('"').length % 2 === 0);
    throw new Error(`A quotation mark on line ${line} is never closed. Close it, or remove it.`);
  }
}
