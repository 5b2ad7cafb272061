import type { Evidence } from "../evidence/evidence";
import { siteOf } from "../network/site";
import { shapeOf } from "../tour/tour-evidence";

const MAX_ITEMS = 100;

export const FILE_KINDS = ["code", "page", "media", "data"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** What a game does and shows besides being played. Untrusted text. */
export interface Footprint {
  /** These three are sites other than the game's own. */
  hosts: string[];
  popups: string[];
  links: string[];
  /** Of its first screen, with each number as `#`. */
  texts: string[];
  /** Its page's. Absent from older runs. */
  title?: string;
  /** For each kind, one hash of all the files that came before the first screen. */
  files: Partial<Record<FileKind, string>>;
}

export function fileKindOf({ type, url }: { type: string; url: string }): FileKind {
  if (type === "script" || /\.(wasm|pck|data|unityweb)(\.(br|gz))?($|\?)/i.test(url)) return "code";
  if (type === "document" || type === "stylesheet") return "page";
  return type === "xhr" || type === "fetch" ? "data" : "media";
}

function tidy(items: string[]): string[] {
  return [...new Set(items)].sort().slice(0, MAX_ITEMS);
}

export function footprintOf({ url, load, session, tour, resources, circumstances }: Evidence): Footprint {
  // A build's frame is on another site than the host's page around it, and both are ours.
  const frame = circumstances?.host?.frame && resources.filter(({ type }) => type === "document")[1];
  const own = new Set([url, ...(frame ? [frame.url] : [])].map(siteOf));
  const others = (urls: string[]): string[] =>
    tidy(urls.map(siteOf).filter((site) => site && !own.has(site)));
  const exits = [load?.health, session?.health, tour?.health].flatMap((health) => health?.exits ?? []);
  return {
    hosts: others(resources.map((file) => file.url)),
    popups: tidy(
      exits.map((exit) =>
        /^https?:/.test(exit) && !own.has(siteOf(exit)) ? siteOf(exit) : "a window of its own",
      ),
    ),
    links: others(load?.links ?? []),
    texts: tidy((load?.screen?.lines ?? []).filter((line) => /\p{L}{2}/u.test(line)).map(shapeOf)),
    title: load?.screen?.title,
    files: load?.files ?? {},
  };
}
