import type { Evidence, Resource } from "../evidence/evidence";

/** One of a game's files, as the probe remembers it. A mark is a hash, a status, or a large file's validators. */
export interface WatchedFile {
  url: string;
  /** Too large to fetch between plays, so only its headers are asked for. */
  large: boolean;
  /** What the last run was given, where that is known. */
  played?: string;
  /** What the last probe was given. */
  seen?: SeenFile;
  /** How many probes in a row found it changed. */
  churn: number;
}

export interface SeenFile {
  mark: string;
  etag?: string;
  lastModified?: string;
}

export interface ProbeMemory {
  /** The run whose evidence named the files. */
  runId: string;
  files: WatchedFile[];
}

export const MAX_PROBED_BYTES = 2_000_000;
const MAX_FILES = 20;
/** A file that differs at this many probes in a row is made afresh for each visit, and says nothing of a release. */
const RESTLESS = 3;

const CODE_FIRST = ["document", "script", "fetch", "xhr", "stylesheet", "image", "media"];
/** The evidence does not say how a request was made, so a call to an API must not be mistaken for a file. */
const DATA_FILE = /\.(wasm|data|pck|unityweb|br|gz|js|json|xml|bin|zip|png|jpe?g|webp)$/i;

function isOwnFile({ url, type, outside, state, status }: Resource): boolean {
  if (outside || !CODE_FIRST.includes(type) || !/^https?:/.test(url) || !URL.canParse(url)) return false;
  if (state === "blocked" || (status !== null && status >= 300 && status < 400)) return false;
  return (type !== "fetch" && type !== "xhr") || DATA_FILE.test(new URL(url).pathname);
}

function playedMark({ status, sha256, bytes }: Resource): string | undefined {
  if (status !== null && status >= 400) return `status ${status}`;
  return bytes > MAX_PROBED_BYTES ? undefined : (sha256 ?? undefined);
}

/** The files to watch after a run: its page and code first. What earlier probes saw of them is kept. */
export function filesToWatch(
  { url: page, resources }: Pick<Evidence, "url" | "resources">,
  earlier: WatchedFile[],
): WatchedFile[] {
  const own = resources
    .filter(isOwnFile)
    .sort((a, b) => CODE_FIRST.indexOf(a.type) - CODE_FIRST.indexOf(b.type))
    .map((file) => ({ url: file.url, large: file.bytes > MAX_PROBED_BYTES, played: playedMark(file) }));
  return (own.length > 0 ? own : [{ url: page, large: false }]).slice(0, MAX_FILES).map((file) => {
    const known = earlier.find(({ url, large }) => url === file.url && large === file.large);
    return { ...file, seen: known?.seen, churn: known?.churn ?? 0 };
  });
}

/** Takes in what a probe saw. `changed` is true once for each change that no run has played yet. */
export function compareFile(file: WatchedFile, seen: SeenFile): { file: WatchedFile; changed: boolean } {
  const before = file.seen?.mark ?? file.played;
  const differs = before !== undefined && seen.mark !== before;
  const churn = differs ? file.churn + 1 : 0;
  return {
    file: { ...file, seen, churn },
    changed: differs && seen.mark !== file.played && churn < RESTLESS,
  };
}
