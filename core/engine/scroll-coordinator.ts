import type { Snapshot, SnapshotNode } from "./snapshot";

export type Direction = 1 | -1;
/** `oscillating`: it has turned round too often. `stalled`: scrolling that way does nothing. */
export type ScrollStop = "oscillating" | "stalled";

/** What to try, in order, once scrolling has stopped helping. */
export const RECOVERIES = ["snapshot", "confirm", "wait"] as const;

const MAX_BOUNCES = 3;
/** A list may fetch more at its end, so one scroll with no effect is not yet a stall. */
const MAX_STALLS = 2;

interface Track {
  direction: Direction | null;
  bounces: number;
  stalls: Record<Direction, number>;
  /** In pixels, either way. */
  progress: number;
}

/** Keeps one search from scrolling for ever. It tracks each box that scrolls by its `ref`. */
export class ScrollCoordinator {
  private readonly tracks = new Map<string, Track>();

  track(ref: string): Readonly<Track> {
    return this.tracks.get(ref) ?? { direction: null, bounces: 0, stalls: { 1: 0, [-1]: 0 }, progress: 0 };
  }

  /** Why this scroll must not be made; null if it may. */
  refusal(ref: string, direction: Direction): ScrollStop | null {
    const track = this.track(ref);
    if (track.stalls[direction] >= MAX_STALLS) return "stalled";
    return track.direction === -direction && track.bounces >= MAX_BOUNCES ? "oscillating" : null;
  }

  /** The way to search next: onward, and when that is spent, back. Null once both are. */
  nextDirection(ref: string): Direction | null {
    const onward = this.track(ref).direction ?? 1;
    return [onward, -onward as Direction].find((direction) => !this.refusal(ref, direction)) ?? null;
  }

  record(ref: string, direction: Direction, movedBy: number): void {
    const track = this.track(ref);
    const moved = movedBy * direction >= 1;
    // A page that snaps back turns round too, by its own doing.
    const turned = track.direction === -direction || movedBy * direction <= -1;
    this.tracks.set(ref, {
      direction,
      bounces: track.bounces + Number(turned),
      stalls: { ...track.stalls, [direction]: moved ? 0 : track.stalls[direction] + 1 },
      progress: track.progress + Math.abs(movedBy),
    });
  }
}

/** The boxes worth scrolling, best first. While a dialog or list is open, what is behind it is left alone. */
export function scrollers({ nodes }: Snapshot, fresh: SnapshotNode[] = []): SnapshotNode[] {
  const all = nodes.filter(({ scroll, visible, covered }) => scroll && visible && !covered);
  const opened = all.filter((node) => fresh.some(({ ref }) => ref === node.ref));
  const inPopup = all.filter(({ popup }) => popup !== null);
  const isModal = nodes.some(({ visible, attributes }) => visible && attributes["aria-modal"] === "true");
  if (opened.length > 0 || inPopup.length > 0 || isModal)
    return (opened.length > 0 ? opened : inPopup).toReversed();
  return all;
}
