import type { Evidence } from "../../evidence/evidence";
import type { FindingCode } from "../../evidence/finding-codes";
import { errorsOf } from "../audit";

/** Why a game fails, where that is known. It goes before the symptom in a report. */
export interface Cause {
  code: FindingCode;
  message: string;
  fix: string;
  details?: string[];
  pictures?: string[];
  /** It tells why play is impossible, if it is. */
  explains: boolean;
  /** A player would notice it even if the game can be played. */
  noticed?: boolean;
  /** With it, a search that found no way in has met a broken game. */
  decisive?: boolean;
  /** It is decisive even if the search had more to try, since no input could have shown on the screen. */
  isEvident?: boolean;
  /** It stops play for some players, though this check could play. */
  stops?: boolean;
}

export type CauseFinder = (evidence: Evidence) => Cause | null;

export function thrown(evidence: Evidence, pattern: RegExp): string[] {
  const { template } = evidence;
  const all = [...errorsOf(evidence), ...(template?.health?.errors ?? [])];
  return [...new Set(all.map(({ message }) => message).filter((message) => pattern.test(message)))];
}

/** What the browser itself said in the console. */
export function complaints({ load, session, template }: Evidence, pattern: RegExp): string[] {
  const all = [load, session, template].flatMap((part) => part?.health?.complaints ?? []);
  return [...new Set(all.filter((text) => pattern.test(text)))];
}

export function shown({ load, session }: Evidence, pattern: RegExp): string[] {
  const lines = [
    ...(session?.screen?.lines ?? load?.screen?.lines ?? []),
    ...(session?.health.dialogs ?? []),
  ];
  return lines.filter((line) => pattern.test(line));
}
