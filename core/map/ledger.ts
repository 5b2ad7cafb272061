import type { ProvedControl } from "../evidence/evidence";
import { controlId, type Gesture, type Timeline } from "../input/gesture";
import { chanceOfTally, confidenceFromChance, type Tally } from "../maths/statistics";
import { areaOf, type Box, enclose, intersect } from "../screen/geometry";
import type { Menu } from "../screen/menus";
import { plural } from "../text/text";
import type { Observation } from "./trial-log";

/** One effect may be a step through a menu, and two may be two steps. */
const SUSTAINED_HITS = 3;
const MENU_SHARE = 0.3;
/** A highlight may pass a menu's edge by this many pixels. */
const MENU_SLACK = 16;
/** A confidence above this needs no further layer. */
export const ENOUGH_CONFIDENCE = 80;
const UP_OR_DOWN = /^(Arrow(Up|Down)|Key[WS])$/;
const SIDEWAYS = /^(Arrow(Left|Right)|Key[AD])$/;

export interface Proof {
  /** Enough inputs had an effect for it to be play, and not steps through a menu. */
  sustained: boolean;
  confidence: number;
  reasoning: string;
}

export function isEnough({ sustained, confidence }: Proof): boolean {
  return sustained && confidence > ENOUGH_CONFIDENCE;
}

type Control = Pick<Gesture, "kind" | "input">;

export interface Entry {
  gesture: Gesture;
  hits: number;
  /** Counted from its first hit: before that, play may not have begun. */
  trials: number;
  /** From a series of windows, if that is how it was proved. */
  chance: number | null;
  provedAfter: Timeline;
  /** How many of its hits made a number on the screen larger, as a click does in a clicker. */
  rises: number;
  /** Around all that its hits changed. */
  changed: Box;
  evidence: string[];
}

/** Menus are worked with up, down, clicks and hovering. These inputs are seldom anything but play. */
export function isPlayLike({ gesture: { kind, input }, rises }: Entry): boolean {
  return kind === "drag" || (kind === "key" && SIDEWAYS.test(input)) || rises >= SUSTAINED_HITS;
}

/** It changes nothing but the menu. */
export function worksMenu(entry: Entry, menu: Menu | null): boolean {
  if (!menu || entry.rises >= SUSTAINED_HITS) return false;
  if (menu.rows.length === 0) return true;
  const { changed } = entry;
  // A highlight may run the whole width of the screen.
  const isOnRows =
    changed.y >= menu.box.y - MENU_SLACK &&
    changed.y + changed.height <= menu.box.y + menu.box.height + MENU_SLACK;
  return isOnRows && areaOf(intersect(changed, menu.box)) >= MENU_SHARE * areaOf(changed);
}

/** The inputs that have had an effect on the present screen, and how sure that makes us of play. */
export class Ledger {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly nulls: () => Tally,
    /** The menu that is showing, before play is proved. */
    private readonly menu: () => Menu | null,
  ) {}

  get(gesture: Control): Entry | undefined {
    return this.entries.get(controlId(gesture));
  }

  /** Every input that has had an effect, counted or not. */
  get gestures(): Gesture[] {
    return [...this.entries.values()].map(({ gesture }) => gesture);
  }

  get hits(): number {
    return [...this.entries.values()].reduce((sum, { hits }) => sum + hits, 0);
  }

  get earliest(): Entry | undefined {
    return [...this.entries.values()][0];
  }

  /** Too little to prove play, and too much for dead input: one effect may be a start, but a drag is not. */
  get showsLife(): boolean {
    const entries = [...this.entries.values()].filter(({ gesture }) => gesture.kind !== "move");
    return entries.length > 1 || entries.some(({ gesture, hits }) => hits > 1 || gesture.kind === "drag");
  }

  hit({ gesture, before, changed, proof, rises, pictures = [] }: Observation): Entry {
    const first = { gesture, changed, provedAfter: before, evidence: pictures };
    const entry = this.get(gesture) ?? { ...first, hits: 0, trials: 0, rises: 0, chance: null };
    entry.hits++;
    entry.trials++;
    entry.changed = enclose(entry.changed, changed);
    entry.rises += Number(rises);
    if (proof.kind === "series") entry.chance ??= proof.chance;
    this.entries.set(controlId(gesture), entry);
    return entry;
  }

  /** Around what up and down change, if they alone count. */
  get column(): Box | null {
    const entries = this.counted();
    const isUpright = entries.length > 0 && entries.every(({ gesture }) => UP_OR_DOWN.test(gesture.input));
    return isUpright ? entries.map(({ changed }) => changed).reduce(enclose) : null;
  }

  /** A key has worked here, and since then has failed to. */
  get hasLostKey(): boolean {
    return [...this.entries.values()].some(
      ({ gesture, hits, trials }) => gesture.kind === "key" && trials > hits,
    );
  }

  miss(gesture: Control): void {
    const entry = this.get(gesture);
    if (entry) entry.trials++;
  }

  drop(gesture: Control): void {
    this.entries.delete(controlId(gesture));
  }

  clear(): void {
    this.entries.clear();
  }

  /**
   * An input that worked once and never again was a step, unless it is one of several clicks, as on
   * the squares of a board. While a start prompt is showing, only what no menu uses counts.
   */
  counted(atMenu = false): Entry[] {
    const menu = this.menu();
    const all = [...this.entries.values()].filter(
      (entry) => (!atMenu || isPlayLike(entry)) && !worksMenu(entry, menu),
    );
    const presses = all.filter(({ gesture }) => gesture.kind === "click" || gesture.kind === "drag");
    return all.filter(
      (entry) =>
        entry.hits > 1 ||
        entry.trials === 1 ||
        entry.chance !== null ||
        (presses.includes(entry) && presses.length >= SUSTAINED_HITS),
    );
  }

  private chanceOf(entries: Entry[]): number {
    const sum = (pick: (entry: Entry) => number): number =>
      entries.reduce((total, entry) => total + pick(entry), 0);
    const tally = { differed: sum(({ hits }) => hits), total: sum(({ trials }) => trials) };
    // A square that is taken does nothing when clicked again, which says nothing against the first click.
    tally.total = Math.min(tally.total, 2 * tally.differed);
    return Math.min(chanceOfTally(tally, this.nulls()), ...entries.map(({ chance }) => chance ?? 1));
  }

  proof(atMenu: boolean): Proof {
    const entries = this.counted(atMenu);
    const hits = entries.reduce(
      (total, entry) => total + (entry.chance === null ? entry.hits : SUSTAINED_HITS),
      0,
    );
    if (hits === 0)
      return { sustained: false, confidence: 0, reasoning: "No input had a repeatable effect." };
    const share = Math.min(1, hits / SUSTAINED_HITS);
    const { differed, total } = this.nulls();
    const names = entries.map(({ gesture }) => gesture.input).join(", ");
    const rising = entries.some(({ rises }) => rises > 1) ? " It made a number on the screen rise." : "";
    return {
      sustained: share === 1,
      confidence: Math.round(share * confidenceFromChance(this.chanceOf(entries))),
      reasoning: entries.some(({ chance }) => chance !== null)
        ? `Windows with input (${names}) changed more than idle windows, in two series of random order.`
        : `Input (${names}) changed the picture ${plural(hits, "time")}; without input it differed in ${differed} of ${total} comparisons.${rising}`,
    };
  }

  describe(entry: Entry, touch: boolean): ProvedControl {
    const { gesture, hits, provedAfter, evidence } = entry;
    const kind = touch && gesture.kind === "click" ? "touch" : gesture.kind;
    return {
      kind,
      input: gesture.input,
      confidence: confidenceFromChance(this.chanceOf([entry])),
      evidence,
      gesture,
      hits,
      provedAfter,
    };
  }
}
