/** `hand` and `api` go first, then `confirm`, then `routine`. Deep runs come after all of those. */
export type Lane = "hand" | "api" | "confirm" | "routine" | "deep" | "deep-routine";

const RANKS: Record<Lane, number> = { hand: 2, api: 2, confirm: 1, routine: 0, deep: -1, "deep-routine": -2 };
/** Each rank has this many priorities, one for each turn. Turns start over whenever the rank's queue empties. */
export const TURNS = 500_000_000;
/** How many jobs a workspace may have waiting in a lane before its next ones lose that lane's rank. */
const ALLOWANCE = 20;

/** The priorities of all but deep jobs. */
export const SHORT_JOBS = { minPriority: 0, maxPriority: (RANKS.hand + 1) * TURNS - 1 };
/** The priorities of confirming jobs. */
export const CONFIRMING = { minPriority: RANKS.confirm * TURNS, maxPriority: RANKS.hand * TURNS - 1 };
/** For a deep job that has waited long enough. */
export const OVERDUE = SHORT_JOBS.maxPriority + 1;

export function isDeep(lane: Lane): boolean {
  return RANKS[lane] < 0;
}

export function outranksConfirming(lane: Lane): boolean {
  return RANKS[lane] > RANKS.confirm;
}

/** Where a deep run waits, in place of this lane. */
export function deepLane(lane: Lane): Lane {
  return lane === "routine" ? "deep-routine" : "deep";
}

/** The jobs that wait with one rank, from one lane, of this workspace or of the others. */
export interface Waiting {
  lane: Lane;
  own: boolean;
  count: number;
  highest: number;
  lowest: number;
}

/**
 * Priorities for a workspace's next jobs, such that workspaces take turns. Its first job joins the turn being
 * served, and each further one takes the turn after its last, however long another workspace's line is.
 */
export function prioritiesFor(count: number, lane: Lane, waiting: Waiting[]): number[] {
  const inLane = waiting.filter((some) => some.own && some.lane === lane);
  const room = ALLOWANCE - inLane.reduce((sum, some) => sum + some.count, 0);
  const last = isDeep(lane) ? "deep-routine" : "routine";
  const ranked = lane === last ? 0 : Math.max(0, Math.min(count, room));
  return [...nextTurns(ranked, RANKS[lane], waiting), ...nextTurns(count - ranked, RANKS[last], waiting)];
}

function nextTurns(count: number, rank: number, waiting: Waiting[]): number[] {
  const rivals = waiting.filter(({ highest }) => Math.floor(highest / TURNS) === rank);
  const serving =
    rivals.length > 0 ? Math.max(...rivals.map(({ highest }) => highest)) : (rank + 1) * TURNS - 1;
  const first = Math.min(serving, ...rivals.filter(({ own }) => own).map(({ lowest }) => lowest - 1));
  return Array.from({ length: count }, (_, index) => Math.max(first - index, rank * TURNS));
}
