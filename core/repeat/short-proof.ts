import { errorsOf, hasDied, isHarmless } from "../audits/audit";
import { errorKind } from "../audits/regressions";
import type { Evidence, Health, Session } from "../evidence/evidence";
import type { Report } from "../evidence/report";
import { DAY } from "../values/time";

/** However little changes, a game is played in full this often. */
export const FULL_CHECK_EVERY_MS = DAY;

/** A run that found the game as a full check had left it, and so has that check's verdict. */
export interface ShortProof extends Pick<Report, "verdict" | "confidence" | "findings" | "scores"> {
  /** Those that were loaded again, and those of which only the headers were asked for. */
  files: { loaded: number; revalidated: number };
}

/** Why a full check's evidence cannot be borne out by a short visit, if it cannot. */
export function needsFullCheck(was: Evidence, browserVersion: string): string | undefined {
  if (!was.session?.search.proved || !was.load?.files) return "The last full check left nothing to go by.";
  if (was.browserVersion !== browserVersion) return "The browser has changed.";
  if (was.template) return "A template's steps are taken each time.";
  return was.writes?.sockets ? "The game talks to its server on a socket." : undefined;
}

export interface Signals extends Pick<Session, "loop" | "fatalError"> {
  health: Health;
  isBlank: boolean;
}

/** The first sign of life that the full check had, and this visit lacks. */
export function lostSignal(
  was: Evidence,
  { health, loop, fatalError, isBlank }: Signals,
): string | undefined {
  const known = new Set(errorsOf(was, was.tour?.health.errors).map(({ message }) => errorKind(message)));
  if (hasDied(health) || health.contextLost) return "The page has died.";
  if (
    fatalError ||
    health.errors.some(({ message }) => !isHarmless(message) && !known.has(errorKind(message)))
  )
    return "The game throws an error that it did not.";
  if (loop === "stopped" && was.session?.loop === "running") return "The game's loop has stopped.";
  if (isBlank && was.load?.firstFrameMs !== null) return "The game shows nothing.";
  const exits = new Set([was.load, was.session, was.tour].flatMap((part) => part?.health.exits ?? []));
  return health.exits?.some((exit) => !exits.has(exit))
    ? "The game opens a window that it did not."
    : undefined;
}

export function shortSummary({ verdict, findings }: ShortProof): string {
  const still =
    verdict === "degraded" && findings[0] ? ` It still has this fault: ${findings[0].message}` : "";
  return `Nothing has changed since the last full check, and the game still loads and takes input without an error.${still}`;
}
