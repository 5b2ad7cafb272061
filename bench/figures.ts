import { createHash } from "node:crypto";
import { availableParallelism, cpus, totalmem } from "node:os";

export interface Count {
  hits: number;
  total: number;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  return (at(Math.floor((sorted.length - 1) / 2)) + at(Math.floor(sorted.length / 2))) / 2;
}

/** An order that depends only on the seed and each item's name, so adding an item moves no other. */
export function shuffled<T>(items: T[], seed: number, nameOf: (item: T) => string): T[] {
  const rank = (item: T): string =>
    createHash("sha256")
      .update(`${seed} ${nameOf(item)}`)
      .digest("hex");
  return items.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** A Markdown table, which also reads well in a terminal. */
export function table(headings: string[], rows: (string | number)[][]): string {
  const cells = [headings, ...rows].map((row) => row.map(String));
  const widths = headings.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return cells
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

export function machine(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${memory} GiB, Node.js ${process.versions.node}`;
}
