import { BROWSER_SAYS } from "../evidence/browser-wording";
import type { Evidence, Health, PageError, Resource, Session } from "../evidence/evidence";
import type { FindingCode } from "../evidence/finding-codes";
import type { Finding, Verdict } from "../evidence/report";
import { isShunned } from "../network/trackers";
import { saysLoading } from "../screen/vocabulary";
import { plural } from "../text/text";

/** A reason why the game cannot be played, or why that cannot be told. */
export type Diagnosis =
  | { verdict: "inconclusive"; finding: Finding }
  | {
      verdict: "broken";
      finding: Finding;
      /** How many separate looks showed the fault. */
      observations: number;
      /**
       * How a second look on the real clock bears it out. `no-play`: it cannot play either.
       * `done`: the fault was itself seen on the real clock, more than once.
       */
      confirmedBy: "no-play" | "done" | ((second: Session) => boolean);
    };

export interface Judgement {
  verdict: Verdict;
  confidence: number;
  summary: string;
  findings: Finding[];
}

/** Looks at the evidence for one kind of fault. Null when it is not there. */
export type Audit = (evidence: Evidence) => Diagnosis | null;

const MAX_DETAILS = 10;

export function finding(
  severity: Finding["severity"],
  code: FindingCode,
  message: string,
  fix: string,
  { picture, details = [] }: { picture?: string | null; details?: string[] } = {},
): Finding {
  const more = details.length - MAX_DETAILS;
  const shown = [...details.slice(0, MAX_DETAILS), ...(more > 0 ? [`and ${more} more`] : [])];
  return { code, severity, message, fix, evidence: picture ? [picture] : [], details: shown };
}

export function fileName(url: string): string {
  const { pathname, host } = new URL(url);
  return (pathname.split("/").findLast(Boolean) ?? host).slice(0, 80);
}

/** "a.png", or "a.png and 2 more files". */
export function nameFiles(resources: Resource[]): string {
  const [first] = resources;
  const more = resources.length - 1;
  return `${first ? fileName(first.url) : ""}${more > 0 ? ` and ${plural(more, "more file")}` : ""}`;
}

export function describeResource({ status, state, url }: Resource): string {
  if (state === "mistyped") return `${url}: answered with a web page`;
  return `${url}: ${state === "stalled" ? "no answer" : (status ?? "could not be fetched")}`;
}

/** Refusals that a browser gives to healthy games, as of sound before the first gesture, and blocked analytics. */
const HARMLESS_ERROR =
  /NotAllowedError|AbortError|NotSupportedError|play\(\) (failed|request)|AudioContext|Permissions check failed|ResizeObserver loop|no supported source|ServiceWorker/i;
const TRACKER_NAME = /^(ga|gtag|_gaq|fbq|dataLayer|adsbygoogle)$/i;

function unknownNameIn(error: string): string | undefined {
  return BROWSER_SAYS.nameIsUnknown.exec(error)?.slice(1).find(Boolean);
}

export function isHarmless(error: string): boolean {
  return HARMLESS_ERROR.test(error) || TRACKER_NAME.test(unknownNameIn(error) ?? "");
}

export function errorsOf({ load, session }: Evidence, others: PageError[] = []): PageError[] {
  const all = [...(load?.health.errors ?? []), ...(session?.health.errors ?? []), ...others];
  return all.filter(
    ({ message }, index) =>
      !isHarmless(message) && all.findIndex((error) => error.message === message) === index,
  );
}

/** Files that a game plays without, and that a player never misses. */
const INCIDENTAL_FILE =
  /favicon|apple-touch-icon|manifest(\.json)?$|\.webmanifest|\.map$|\.(ico|woff2?|ttf|otf|eot)$|analytics|gtag|telemetry|beacon|\/(ads?|adverts?|track(ing|er)?|collect|stats)[./]/i;

export function isIncidental({ url, type }: Resource): boolean {
  return (
    type === "font" ||
    type === "manifest" ||
    type === "other" ||
    INCIDENTAL_FILE.test(new URL(url).pathname) ||
    isShunned(new URL(url).hostname)
  );
}

function stemOf(url: string): string {
  return fileName(url)
    .toLowerCase()
    .replace(/([.-](min|\d+))*\.\w+$/, "");
}

/** Files that did not arrive, and that have no stand-in which did: another format, or a local copy. */
export function lostFiles({ resources, url }: Evidence): Resource[] {
  const kindOf = ({ type }: Resource): string => (type === "xhr" || type === "fetch" ? "media" : type);
  const arrived = new Set(
    resources.filter(({ state }) => state === "loaded").map((file) => `${kindOf(file)} ${stemOf(file.url)}`),
  );
  return resources.filter(
    (file) =>
      (file.state === "failed" || file.state === "mistyped") &&
      file.url !== url &&
      !isIncidental(file) &&
      !arrived.has(`${kindOf(file)} ${stemOf(file.url)}`),
  );
}

export function lostPictures(evidence: Evidence): Resource[] {
  return lostFiles(evidence).filter(({ type, outside }) => type === "image" && !outside);
}

export function hasDied(health: Health | null | undefined): boolean {
  return Boolean(health?.hung || health?.tabCrashed);
}

/** The session, if it got no proof of play. */
export function unplayed({ session }: Evidence): Session | null {
  return session && !session.search.proved ? session : null;
}

export function cannotRestart({ session }: Evidence): boolean {
  return session?.gameOver === true && session.play?.responsive === false && !session.awaited;
}

export function isLoaderLine(line: string): boolean {
  return saysLoading(line) || /^\d+ ?%$/.test(line);
}

export function showsLoader({ screen }: Pick<Session, "screen">): boolean {
  return screen?.lines.some(isLoaderLine) ?? false;
}

/** Nothing was ever drawn where the game should be. */
export function isBlank({ pictures, health }: Session): boolean {
  return pictures.seen > 0 && (pictures.blank === pictures.seen || health.inked === false);
}

const LIBRARY_FILES = new Map([
  ["$", /jquery|zepto/],
  ["_", /lodash|underscore/],
]);

/** Whether some error names what this script would have defined, or the script itself. */
export function isMissed({ url }: Resource, errors: PageError[]): boolean {
  return errors.some(({ message }) => {
    const name = unknownNameIn(message)?.toLowerCase();
    if (!name) return message.includes(fileName(url));
    return (
      LIBRARY_FILES.get(name)?.test(url.toLowerCase()) ??
      (name.length > 2 && url.toLowerCase().includes(name))
    );
  });
}

export function inconclusive(cause: Finding, rest: Finding[] = []): Judgement {
  return {
    verdict: "inconclusive",
    confidence: 0,
    summary: `Could not check. ${cause.message}`,
    findings: [cause, ...rest],
  };
}

export function heeded({ ignore = [] }: Evidence, findings: Finding[]): Finding[] {
  return findings.filter(({ code }) => !ignore.includes(code));
}
