import type { CallSite } from "./call-sites";
import type { TextFile } from "./fetch-text";

/** A call, in the script that holds it. Lines count from 1 and columns from 0, as source maps have them. */
export interface PlaceInScript {
  line: number;
  column: number;
  /** The script's text from the call on, cut short. */
  code: string;
  /** As the script or its server wrote it. */
  mapAddress: string | undefined;
}

const MAP_COMMENT = /\/[/*][#@] ?sourceMappingURL=([^\s*]+)/g;
const CODE_LENGTH = 200;

function offsetOf(text: string, line: number, column: number): number {
  let start = 0;
  for (let passed = 1; passed < line; passed++) {
    start = text.indexOf("\n", start) + 1;
    if (start === 0) return text.length;
  }
  return start + column;
}

function mapCommentIn(script: string): string | undefined {
  let last: string | undefined;
  for (const [, address] of script.matchAll(MAP_COMMENT)) last = address;
  return last;
}

export function placeInScript({ text, headers }: TextFile, site: CallSite): PlaceInScript {
  const [line, column] = [site.line ?? 1, (site.column ?? 1) - 1];
  const offset = offsetOf(text, line, column);
  const code = text.slice(offset, offset + CODE_LENGTH);
  if (!headers["content-type"]?.includes("html") || !/^\s*</.test(text))
    return {
      line,
      column,
      code,
      mapAddress: headers.sourcemap ?? headers["x-sourcemap"] ?? mapCommentIn(text),
    };
  // The browser counts an inline script's lines from the top of the page, and its map from the script's own.
  const opening = text.indexOf("<script", Math.max(0, text.lastIndexOf("</script", offset)));
  const start = text.indexOf(">", opening) + 1;
  const end = text.indexOf("</script", offset);
  if (opening < 0 || start > offset || end < 0) return { line, column, code, mapAddress: undefined };
  const before = text.slice(start, offset).split("\n");
  return {
    line: before.length,
    column: before.at(-1)?.length ?? 0,
    code,
    mapAddress: mapCommentIn(text.slice(start, end)),
  };
}
