import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const fileIn = (folder: string): string => join(folder, "results.jsonl");

export function readResults<Result>(folder: string): Result[] {
  if (!existsSync(fileIn(folder))) return [];
  const lines = readFileSync(fileIn(folder), "utf8").split("\n");
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** Each is kept as it comes, so that a benchmark that was stopped can resume. */
export function appendResult<Result>(folder: string, result: Result): void {
  mkdirSync(folder, { recursive: true });
  appendFileSync(fileIn(folder), `${JSON.stringify(result)}\n`);
}
