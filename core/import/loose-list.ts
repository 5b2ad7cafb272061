import { parseTargetUrl } from "../network/target-url";
import { splitLine } from "./table";

export interface LooseLine {
  games: { url: string; name: string }[];
  /** Cells that are neither an address nor its name. */
  spare: string[];
}

const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const MARKDOWN_LINK = /^\[([^\]]*)\]\((\S+)\)$/;
const HAS_SCHEME = /https?:\/\//i;
/** An address that starts a word, so not one in another's query. */
const FULL_ADDRESS = /(?<=^|[\s<(])https?:\/\/[^\s<>]+/gi;
/** These bound the work that one line can cause. */
const MAX_CELLS = 10;
const MAX_NAME_LENGTH = 200;

const SIGNS = ["\t", "|", ";", ","];

/** The games on each line of a list with no header: addresses, or one address and its name. */
export function readLooseLines(lines: string[]): LooseLine[] {
  // A sign that is on every line, and plainly a separator on some, is one on all.
  const common = SIGNS.find(
    (sign) => lines.every((line) => line.includes(sign)) && lines.some((line) => separates(line, sign)),
  );
  return lines.map((line) => readLine(line, common));
}

function readLine(text: string, common: string | undefined): LooseLine {
  const line = text.replace(BULLET, "").trim();
  const [, label = "", linked] = MARKDOWN_LINK.exec(line) ?? [];
  if (linked) return { games: [{ url: linked, name: label }], spare: [] };

  const cells = splitLine(line, common ?? SIGNS.find((sign) => separates(line, sign)) ?? "\t").filter(
    Boolean,
  );
  const full = cells.flatMap((cell) => cell.match(FULL_ADDRESS) ?? []);
  const first = cells.slice(0, MAX_CELLS);
  // With no scheme, a name such as "Slither.io" looks like an address too, and usually comes first.
  const bare = first.findLast((cell) => cell.includes("/") && isAddress(cell)) ?? first.findLast(isAddress);
  const urls = full.length > 0 ? full : cells.length > 0 ? [bare ?? line] : [];
  const [only] = urls;
  const words = (bare || full.length > 0 ? cells : [])
    // A sheet's first column often numbers its rows.
    .filter((cell, index) => !(index === 0 && cells.length > 2 && /^\d+$/.test(cell)))
    .map((cell) =>
      cell
        .replace(full.length > 0 ? FULL_ADDRESS : (only ?? ""), "")
        .slice(0, MAX_NAME_LENGTH)
        .replace(/^[\s<>:–—-]+|[\s<>:–—-]+$/g, ""),
    )
    .filter(Boolean);
  if (!only || urls.length > 1) return { games: urls.map((url) => ({ url, name: "" })), spare: words };
  const [name = "", ...spare] = words;
  return { games: [{ url: only, name }], spare };
}

/** In an address's query, a comma or the like belongs to the address, unless a space or another address follows. */
function separates(line: string, sign: string): boolean {
  const outsideQuotes = line.replace(/"[^"]*"/g, '""');
  const at = outsideQuotes.indexOf(sign);
  if (at < 0) return false;
  const [before, after] = [outsideQuotes.slice(0, at), outsideQuotes.slice(at + 1)];
  const inQuery = /[?#]/.test(before.split(/\s/).at(-1) ?? "") && before.includes("/");
  return sign === "\t" || !inQuery || /^(\s|"|$)/.test(after) || after.search(HAS_SCHEME) === 0;
}

export function isAddress(text: string): boolean {
  try {
    return /[a-z]|\d:\d/i.test(text) && Boolean(parseTargetUrl(text));
  } catch {
    return false;
  }
}
