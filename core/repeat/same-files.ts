import { fileName } from "../audits/audit";
import type { Resource } from "../evidence/evidence";

/** A game may add the time to an address, to get past caches. The same answer is then the same file. */
function placeOf({ method = "GET", url }: Resource): string {
  return `${method} ${url.replace(/[?#].*/, "")}`;
}

/** A nonce is new with each answer, and how a file is packed on its way changes nothing. */
function tellingHeaders({ headers }: Pick<Resource, "headers">): string {
  const telling = Object.entries(headers).filter(([name]) => name !== "content-encoding");
  return JSON.stringify(telling.sort()).replace(/'nonce-[^']*'/g, "");
}

export function hasSameHeaders(was: Pick<Resource, "headers">, now: Pick<Resource, "headers">): boolean {
  return tellingHeaders(was) === tellingHeaders(now);
}

/** A sound or a film is asked for in parts one time, and whole another. */
export function isSameStatus(was: number | null, now: number | null): boolean {
  return was === now || [was, now].every((status) => status === 200 || status === 206);
}

function isSameAnswer(was: Resource, now: Resource): boolean {
  if (was.state !== now.state || !isSameStatus(was.status, now.status)) return false;
  if (now.state !== "loaded" || now.standIn) return true;
  if (!hasSameHeaders(was, now) || was.packed !== now.packed) return false;
  // A write's answer names a new session or round each time. That the server took it is what counts.
  if (now.method || (now.status !== 200 && now.status !== 206)) return true;
  return was.sha256 && now.sha256
    ? was.sha256 === now.sha256
    : Boolean(now.validator) && was.validator === now.validator;
}

/** What Playproof itself kept from the game says nothing of the game's servers. */
function wasAsked({ state, standIn }: Resource): boolean {
  return state !== "withheld" && state !== "blocked" && !standIn;
}

export interface FileComparison {
  /** The first thing that is not as it was, in words. */
  difference?: string;
  /** What the earlier check was given, and this visit has not asked for. */
  unseen: Resource[];
}

export function compareFiles(before: Resource[], now: Resource[]): FileComparison {
  const known = new Map<string, Resource[]>();
  for (const file of before) known.set(placeOf(file), [...(known.get(placeOf(file)) ?? []), file]);
  const seen = new Set<Resource>();
  for (const file of now.filter(({ state }) => state !== "withheld")) {
    const alike = known.get(placeOf(file)) ?? [];
    const same = alike.filter((was) => isSameAnswer(was, file));
    if (same.length === 0)
      return {
        difference: `${fileName(file.url)} ${alike.length > 0 ? "has changed" : "is new"}.`,
        unseen: [],
      };
    for (const was of same) seen.add(was);
  }
  return { unseen: before.filter((file) => !seen.has(file) && wasAsked(file)) };
}
