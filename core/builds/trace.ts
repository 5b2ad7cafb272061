import { type Revision, revisionWords } from "./revision";

/** How far back a fault goes, by its run's replay on main's earlier builds. */
export interface Trace {
  /** The oldest build that is known to fail. */
  first: Revision & { id: string };
  /** The build before that one, if the fault does not show on it. */
  lastGood: (Revision & { id: string }) | null;
  isSearching: boolean;
}

export function traceWords({ first, lastGood, isSearching }: Trace): string {
  const name = revisionWords(first);
  if (lastGood)
    return `The first build that fails is ${name}. The one before it, ${revisionWords(lastGood)}, does not.`;
  return isSearching
    ? `The fault goes back at least to ${name}. Earlier builds are being replayed.`
    : `The fault goes back at least to ${name}. No earlier build could be judged.`;
}
