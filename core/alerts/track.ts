import type { Verdict } from "../evidence/report";

export const TRACKED_KINDS = ["broken", "degraded", "inconclusive"] as const;
export type TrackedKind = (typeof TRACKED_KINDS)[number];

/** What is remembered of one kind of trouble, for one game on one device. */
export interface Track {
  /** Failures since the last pass. */
  failures: number;
  /** The latest failure's cause. */
  cause: string | null;
  /** When it last passed. */
  goodAt: number | null;
}

export interface SeenVerdict {
  verdict: Verdict;
  cause: string;
  at: number;
  /** The run was made to confirm another. */
  confirming: boolean;
  /** A schedule is checking the game, and is not in maintenance. */
  watched: boolean;
  /** The cause of the open incident of this kind that the game is in. */
  heldFor: string | null;
}

export type Move = "none" | "confirm" | "join" | "change-cause" | "recover";

export const NEW_TRACK: Track = { failures: 0, cause: null, goodAt: null };

/** A verdict that neither is the kind nor passes it says nothing: "could not check" never ends a breakage. */
const RULES: Record<TrackedKind, { passes: Verdict[]; needs: number; confirms: boolean }> = {
  broken: { passes: ["playable", "degraded"], needs: 2, confirms: true },
  degraded: { passes: ["playable"], needs: 2, confirms: true },
  inconclusive: { passes: ["playable", "degraded", "broken"], needs: 3, confirms: false },
};

export function passes(kind: Verdict, verdict: Verdict): boolean {
  return kind !== "playable" && RULES[kind].passes.includes(verdict);
}

/** The incident state machine: what one more verdict means. */
export function advance(kind: TrackedKind, track: Track, seen: SeenVerdict): { track: Track; move: Move } {
  const { needs, confirms } = RULES[kind];
  const held = seen.heldFor !== null;
  if (passes(kind, seen.verdict)) {
    return { track: { ...NEW_TRACK, goodAt: seen.at }, move: held ? "recover" : "none" };
  }
  if (!seen.watched) return { track: held ? track : { ...NEW_TRACK, goodAt: track.goodAt }, move: "none" };
  if (seen.verdict !== kind) {
    const stillInDoubt = confirms && seen.confirming && !held && track.failures === 1;
    return { track, move: stillInDoubt ? "confirm" : "none" };
  }
  const next = { ...track, failures: track.failures + 1, cause: seen.cause };
  if (held) {
    const changedTwice = seen.cause !== seen.heldFor && seen.cause === track.cause;
    return { track: next, move: changedTwice ? "change-cause" : "none" };
  }
  if (next.failures >= needs) return { track: next, move: "join" };
  return { track: next, move: confirms ? "confirm" : "none" };
}
