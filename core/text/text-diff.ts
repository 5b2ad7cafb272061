import { structuredPatch } from "diff";

/** Comparing costs the square of the number of changes, so past this the whole text is shown as replaced. */
const MAX_EDITS = 1000;

/** The lines of a unified diff: each starts with `@`, `+`, `-` or a space. */
export function diffLines(before: string, after: string): string[] {
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", { maxEditLength: MAX_EDITS });
  const marked = (mark: string, text: string): string[] =>
    ended(text)
      .split("\n")
      .slice(0, -1)
      .map((line) => mark + line);
  if (!patch) return [...marked("-", before), ...marked("+", after)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}
