import {
  concat,
  controlId,
  type Gesture,
  idle,
  opposite,
  repeated,
  type Timeline,
  withoutPresses,
} from "@/core/input/gesture";
import { seededRandom, shuffled } from "@/core/maths/random";
import { chanceOfWindows, type Tally } from "@/core/maths/statistics";
import type { Screen } from "@/core/screen/screen";
import type { GamePage } from "../page/game-page";
import {
  addToMask,
  cellCount,
  columnsOf,
  type Difference,
  difference,
  outside,
  pixelsIn,
} from "../vision/difference";
import { isNewScene, type Picture } from "../vision/picture";
import { type Effect, MIN_EFFECT_PIXELS, type Prober, WATCH_FRAMES, type Watch } from "./prober";

/** Idle windows in a row with no change, after which a scene counts as still. */
const STILL_WINDOWS = 5;
/** Of each kind, in one series. */
const SERIES_WINDOWS = 6;
/** A first series must reach this chance; it is then repeated, and the two together must reach the other. */
const PROMISING = 0.05;
const CONVINCING = 0.001;
/** Rows, columns and blocks of this many cells are what a series measures. */
const BLOCK = 4;

/** How much changed in all, and in each band and block of the picture. */
function measures(changed: Difference, picture: Picture): number[] {
  const columns = columnsOf(picture);
  const across = Math.ceil(columns / BLOCK);
  const down = Math.ceil(cellCount(picture) / columns / BLOCK);
  const sums: number[] = new Array(1 + across + down + across * down).fill(0);
  for (const [cell, count] of changed) {
    const column = Math.floor((cell % columns) / BLOCK);
    const row = Math.floor(cell / columns / BLOCK);
    for (const at of [0, 1 + column, 1 + across + row, 1 + across + down + row * across + column]) {
      sums[at] = (sums[at] ?? 0) + count;
    }
  }
  return sums.map(Math.sqrt);
}

/**
 * For a game that does not repeat: one page, in which windows with an input are compared with
 * windows without, in random order.
 */
export class Windows implements Prober {
  readonly method = "statistical";
  readonly nulls: Tally = { differed: 0, total: 0 };
  readonly noise = new Set<number>();
  private readonly random = seededRandom(1);
  /** Controls that a series has already failed to prove in this scene. */
  private readonly unproved = new Set<string>();
  private stillWindows = 0;

  constructor(readonly page: GamePage) {}

  get isSensitive(): boolean {
    return this.stillWindows >= STILL_WINDOWS && this.noise.size === 0;
  }

  async restart(timeline: Timeline): Promise<void> {
    await this.page.load();
    await this.page.play(timeline, "picture");
    this.forgetScene();
  }

  private forgetScene(): void {
    this.noise.clear();
    this.unproved.clear();
    this.stillWindows = 0;
  }

  async pass(timeline: Timeline): Promise<boolean> {
    await this.page.play(timeline, "fingerprint");
    if (timeline.frames > 2 * WATCH_FRAMES.long) this.unproved.clear();
    return false;
  }

  picture(): Promise<Picture> {
    return this.page.picture();
  }

  /** Plays a window, and gives the picture at its end. The last one stands if the page has not changed. */
  private async window(timeline: Timeline, last?: Picture): Promise<Picture> {
    const print = this.page.fingerprint;
    await this.page.play(timeline, "fingerprint");
    return last && print !== null && print === this.page.fingerprint ? last : this.page.picture();
  }

  private async idleWindow(timeline: Timeline, start: Picture): Promise<Picture> {
    const end = await this.window(timeline, start);
    const changed = outside(difference(start, end), this.noise);
    const still = pixelsIn(changed) < MIN_EFFECT_PIXELS;
    this.stillWindows = still ? this.stillWindows + 1 : 0;
    addToMask(this.noise, changed, end);
    return end;
  }

  async trial(gesture: Gesture, watch: Watch): Promise<Effect | null> {
    const before = this.page.history;
    const pause = idle(WATCH_FRAMES[watch]);
    const start = await this.idleWindow(idle(WATCH_FRAMES.normal), await this.window(gesture.aim ?? idle(0)));
    const idleScreen = await this.page.tab.readScreen();
    const end = await this.window(concat(gesture, pause), start);
    const screen = await this.page.tab.readScreen();
    const changed = outside(difference(start, end), this.noise);
    const effect: Effect = {
      gesture,
      before,
      with: { picture: end, screen },
      without: { picture: start, screen: idleScreen },
      changed,
      lasting: true,
      newScene: end !== start && isNewScene(start, end, screen.surface),
      proof: { kind: "unproved" },
      ending: end,
    };
    if (effect.newScene) {
      this.forgetScene();
      return effect;
    }
    const stoodOut = pixelsIn(changed) >= MIN_EFFECT_PIXELS;
    if (this.noise.size === 0) {
      if (!stoodOut) return null;
      if (await this.comesToRest(end)) return { ...effect, proof: { kind: "single" } };
    }
    const series =
      watch === "normal" && !this.unproved.has(controlId(gesture)) ? await this.prove(gesture, screen) : null;
    return series ? { ...effect, ...series } : stoodOut ? effect : null;
  }

  /** After a change in a still scene: whether the scene goes still again, and stays so. */
  private async comesToRest(picture: Picture): Promise<boolean> {
    let last = await this.window(idle(WATCH_FRAMES.normal), picture);
    this.stillWindows = 0;
    while (this.stillWindows < STILL_WINDOWS) {
      last = await this.idleWindow(idle(WATCH_FRAMES.normal), last);
      if (this.noise.size > 0) return false;
      this.nulls.total++;
    }
    return true;
  }

  private async prove(gesture: Gesture, screen: Screen): Promise<Partial<Effect> | null> {
    let first = await this.series(gesture);
    // A button lights up in every window of a series, so a move's proof must come from other places.
    if (gesture.kind === "move" && first.chance <= PROMISING) first = await this.series(repeated(gesture, 0));
    const second = first.chance <= PROMISING ? await this.series(repeated(gesture, 1)) : null;
    // Fisher's method for two independent chances.
    const product = first.chance * (second?.chance ?? 1);
    const chance = product * (1 - Math.log(product));
    if (!second || chance > CONVINCING) {
      this.unproved.add(controlId(gesture));
      return null;
    }
    const [start, end] = second.example;
    return {
      without: { picture: start, screen },
      with: { picture: end, screen },
      changed: difference(start, end),
      proof: { kind: "series", chance },
    };
  }

  private async series(gesture: Gesture): Promise<{ chance: number; example: [Picture, Picture] }> {
    const order = shuffled([...Array(2 * SERIES_WINDOWS).keys()], this.random).map(
      (index) => index < SERIES_WINDOWS,
    );
    const windows: number[][] = [];
    let next = gesture;
    let start = await this.page.picture();
    let example: [Picture, Picture] = [start, start];
    for (const hasInput of order) {
      const end = await this.window(concat(hasInput ? next : withoutPresses(next), idle(2)), start);
      windows.push(measures(difference(start, end), end));
      if (hasInput) {
        example = [start, end];
        next = opposite(next);
      }
      start = end;
    }
    return { chance: chanceOfWindows(windows, order, this.random), example };
  }

  async keep(): Promise<boolean> {
    return true;
  }

  async undo(): Promise<boolean> {
    return false;
  }

  close(): Promise<void> {
    return this.page.tab.close();
  }
}
