import type { Timeline } from "../input/gesture";
import type { View } from "../map/views";
import { type Spot, shapeOf } from "./tour-evidence";

/** What one new thing of each kind is worth, beside one part of the picture that has a new shade. */
const WORTH = { line: 30, code: 10, record: 10, progress: 100 };
/** A game that scrolls shades the whole picture anew, which is no more than a few steps' progress. */
const MAX_SHADES = 30;
const GREYS_PER_SHADE = 3;
const RANKED_NUMBER = /\b(?:score|points|level|stage|wave|coins|gold|distance)\W*(\d+)/gi;

export interface Moment {
  view: View;
  lines: string[];
  /** How many parts of the game's code ran for the first time. */
  newCode: number;
  /** The values of the game's own expressions for progress. */
  progress: unknown[];
}

/**
 * The moments that are worth returning to. A moment is new if any one thing in it is, such as a part of
 * the picture having a new shade: an enemy on its beat soon stops counting, and a player in a new place does not.
 */
export class Archive {
  readonly spots: Spot[] = [];
  private readonly seen = new Set<string>();
  private readonly records = new Map<string, number>();

  private countNew(features: string[]): number {
    const { size } = this.seen;
    for (const feature of features) this.seen.add(feature);
    return this.seen.size - size;
  }

  private countRecords(lines: string[]): number {
    let count = 0;
    for (const [line, digits] of lines.flatMap((text) => [...text.matchAll(RANKED_NUMBER)])) {
      if (Number(digits) <= (this.records.get(shapeOf(line)) ?? 0)) continue;
      this.records.set(shapeOf(line), Number(digits));
      count++;
    }
    return count;
  }

  /** Keeps the moment if it is new, and tells whether it was. */
  consider({ view, lines, newCode, progress }: Moment, timeline: Timeline): boolean {
    const shades = [...view].map(
      (grey, cell) => `${cell} ${Math.floor(grey.charCodeAt(0) / GREYS_PER_SHADE)}`,
    );
    const novelty =
      Math.min(MAX_SHADES, this.countNew(shades)) +
      WORTH.line * this.countNew(lines.map((line) => `line ${shapeOf(line)}`)) +
      WORTH.code * Math.min(newCode, 10) +
      WORTH.record * this.countRecords(lines) +
      WORTH.progress * this.countNew(progress.map((value, index) => `progress ${index} ${value}`));
    if (novelty > 0) this.spots.push({ timeline, novelty, visits: 0 });
    return novelty > 0;
  }

  /** By chance, and likelier the newer a spot was and the less it has been visited. */
  choose(random: () => number): Spot | undefined {
    let left = random() * this.spots.reduce((sum, spot) => sum + promiseOf(spot), 0);
    const chosen = this.spots.find((spot) => {
      left -= promiseOf(spot);
      return left <= 0;
    });
    if (chosen) chosen.visits++;
    return chosen;
  }

  best(count: number): Spot[] {
    return this.spots.toSorted((a, b) => promiseOf(b) - promiseOf(a)).slice(0, count);
  }
}

function promiseOf({ novelty, visits }: Spot): number {
  return novelty / (1 + visits) ** 2;
}
