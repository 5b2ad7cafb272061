import { isHarmless } from "@/core/audits/audit";
import type { PageError } from "@/core/evidence/evidence";
import {
  concat,
  framesIn,
  type Gesture,
  idle,
  performed,
  slice,
  type Timeline,
  withoutPresses,
} from "@/core/input/gesture";
import { isAllowed } from "@/core/screen/off-limits";
import { isWordless, type Screen } from "@/core/screen/screen";
import { isOffer, type Reading, readState } from "@/core/tour/reading";
import { type Symptom, shapeOf } from "@/core/tour/tour-evidence";
import { isSameData } from "@/core/values/same-data";
import type { ApiResult } from "../driver/driver";
import type { Look, Signs } from "../injected/api";
import { composeScreen } from "../page/compose-screen";
import type { GamePage } from "../page/game-page";
import { Windows } from "../trial/windows";
import { readText } from "../vision/ocr";
import { isNewScene, type Picture, viewIn } from "../vision/picture";
import type { Ground } from "./ground";
import { playGuarded } from "./guarded-play";
import type { TourNotes } from "./notes";

/** About the milliseconds that each takes on a small machine, counted so that a busy one plays as much. */
const COSTS = {
  light: { frame: 0.25, input: 4, load: 80, picture: 35, reading: 1000 },
  webgl: { frame: 2, input: 6, load: 1000, picture: 150, reading: 1000 },
};
/** After a gesture, for its effect to show. */
const AFTER_GESTURE = 10;
const STILL_FRAMES = 30;
const MAX_REAL_TRIALS = 3;

/** Plays one page through a game, and says what it shows. It keeps no twin: a comparison loads the game again. */
export class Tourist {
  screen: Screen = composeScreen([], { width: 0, height: 0 });
  reading: Reading = readState(this.screen, new Set());
  signs: Signs[] = [];
  /** The cost of the work done so far. */
  spent = 0;
  /** The inputs by which a player would have met the last symptom. */
  shownBy: Timeline = idle(0);
  /** Which symptoms are looked for. */
  heeds: (symptom: Symptom) => boolean = () => true;
  /** Stops looking for a symptom whose sign has proved harmless, or that is tested only once. */
  dismiss: (symptom: Symptom) => void = () => {};
  /** While inputs are being shrunk, a symptom's sign is enough, and the game is not tested for being stuck at length. */
  isHasty = false;
  notes: TourNotes | null = null;
  /** The gestures that the game has asked for, by which steps are named. */
  readonly named = new Map<string, Gesture>();
  private isLoaded = false;
  private errorCounts = new Map<PageError, number>();
  /** Text in a texture stays when it is hidden, so it is news only as it is made. */
  private readonly textures = new Set<string>();

  constructor(
    readonly page: GamePage,
    readonly ground: Ground,
    /** Waits for a page on the real clock to load. */
    private readonly arrive?: () => Promise<unknown>,
  ) {}

  private get costs(): typeof COSTS.light {
    return COSTS[this.page.usesWebgl ? "webgl" : "light"];
  }

  get history(): Timeline {
    return this.page.history;
  }

  /** The game has ended, has gone back to its title, or waits to be told to go on. */
  get waitsForPlayer(): boolean {
    const { isOver, isPaused, cues } = this.reading;
    return !isPaused && (isOver || cues.some((cue) => cue.blocks || isOffer(cue, this.screen)));
  }

  /** The errors thrown since the page loaded, but for those that a healthy game throws too. */
  get errors(): string[] {
    return this.page.tab.log.health.errors
      .filter((error) => error.count > (this.errorCounts.get(error) ?? 0))
      .map(({ message }) => message)
      .filter((message) => !isHarmless(message) && !this.ground.earlyErrors.has(shapeOf(message)));
  }

  async reload(timeline: Timeline): Promise<void> {
    if (this.isLoaded) await this.notes?.takeCode(this.page);
    this.isLoaded = true;
    this.spent += this.costs.load;
    this.textures.clear();
    this.errorCounts = new Map(this.page.tab.log.health.errors.map((error) => [error, error.count]));
    await this.page.load();
    await this.arrive?.();
    await this.play(timeline);
  }

  /** Loads the game again only if the timeline does not go on from this moment. */
  async goTo(timeline: Timeline): Promise<void> {
    const { frames } = this.history;
    const goesOn =
      this.isLoaded &&
      frames <= timeline.frames &&
      isSameData(slice(timeline, 0, frames).inputs, this.history.inputs);
    await (goesOn ? this.play(slice(timeline, frames, timeline.frames)) : this.reload(timeline));
    await this.look();
  }

  async play(timeline: Timeline, look: Look = "picture"): Promise<void> {
    this.spent += this.costs.frame * timeline.frames + this.costs.input * timeline.inputs.length;
    await playGuarded(this.page, timeline, look);
  }

  async wait(ms: number, closely = false): Promise<Reading> {
    await this.play(idle(framesIn(ms)));
    return this.look(closely);
  }

  mayMake(gesture: Gesture, isCue = false): boolean {
    const { listens } = this.screen;
    const isHeard =
      gesture.kind === "key" ? listens.keys && !this.ground.isTouch : listens.presses || listens.moves;
    if (isCue) this.named.set(gesture.label, gesture);
    return isHeard && isAllowed(gesture, this.screen, isCue);
  }

  /** `closely` reads the pixels too, in a game that draws its words as pictures. */
  async look(closely = false): Promise<Reading> {
    const { tab } = this.page;
    const [screen, signs] = await Promise.all([tab.readScreen(), tab.callAll("signs")]);
    const texts = screen.texts.filter(({ text, box }) => box || !this.textures.has(text));
    for (const { text, box } of texts) if (!box) this.textures.add(text);
    this.screen = { ...screen, texts };
    this.signs = signs;
    if (closely && isWordless(screen)) return this.readPixels();
    this.reading = readState(this.screen, this.ground.furniture);
    return this.reading;
  }

  async readPixels(): Promise<Reading> {
    this.spent += this.costs.reading;
    const read = await readText(await this.page.picture(), this.screen.surface);
    this.screen = { ...this.screen, texts: [...this.screen.texts, ...read] };
    this.reading = readState(this.screen, this.ground.furniture);
    return this.reading;
  }

  async view(): Promise<{ picture: Picture; view: string }> {
    this.spent += this.costs.picture;
    const picture = await this.page.picture();
    return { picture, view: viewIn(picture, this.screen.surface) };
  }

  async looksLikePlay(): Promise<boolean> {
    const { picture } = await this.view();
    return this.ground.picture !== null && !isNewScene(this.ground.picture, picture, this.screen.surface);
  }

  /** Of each of the game's own expressions; undefined where it throws. */
  async valuesOf(expressions: string[]): Promise<(ApiResult<"evaluate"> | undefined)[]> {
    const values: (ApiResult<"evaluate"> | undefined)[] = [];
    for (const expression of expressions) {
      const [answer] = await this.page.tab.callAll("evaluate", expression);
      if (answer) this.notes?.answered.add(expression);
      values.push(answer);
    }
    return values;
  }

  private async printAfter(timeline: Timeline): Promise<string | Buffer> {
    await this.play(timeline, "fingerprint");
    return this.page.fingerprint ?? (await this.page.picture()).pixels;
  }

  async standsStill(under: Timeline[] = []): Promise<boolean> {
    const before = await this.printAfter(idle(AFTER_GESTURE));
    for (const part of [...under, idle(STILL_FRAMES)])
      if (!isSamePrint(before, await this.printAfter(part))) return false;
    return true;
  }

  /**
   * Plays the first parts from here, and the second from the same moment of a new load. Stops at the first part
   * after which the game differs, and gives its index.
   */
  async firstDifference(
    first: Timeline[],
    second: Timeline[],
    beforeSecond?: () => Promise<unknown>,
  ): Promise<number | null> {
    const from = this.history;
    const prints: (string | Buffer)[] = [];
    for (const part of first) prints.push(await this.printAfter(part));
    await this.reload(from);
    await beforeSecond?.();
    for (const [index, part] of second.entries())
      if (!isSamePrint(prints[index], await this.printAfter(part))) return index;
    return null;
  }

  async answers(gestures: Gesture[], waitsMs = [0]): Promise<boolean> {
    return (await this.firstAnswered(gestures, waitsMs)) !== null;
  }

  /** The first of the gestures to change the game. They are all made after each of the waits. */
  async firstAnswered(gestures: Gesture[], waitsMs = [0]): Promise<Gesture | null> {
    if (!this.page.isVirtual) return this.firstAnsweredOnRealClock(gestures, waitsMs);
    const parts = (made: (gesture: Gesture) => Timeline): Timeline[] =>
      waitsMs.flatMap((ms) => [
        idle(framesIn(ms) + 1),
        ...gestures.map((gesture) => concat(made(gesture), idle(AFTER_GESTURE))),
      ]);
    const unpressed = (gesture: Gesture): Timeline => concat(gesture.aim ?? idle(0), withoutPresses(gesture));
    const index = await this.firstDifference(parts(performed), parts(unpressed));
    await this.look();
    // A difference after a wait is put down to the last gesture before it.
    return index === null ? null : (gestures.at((index % (gestures.length + 1)) - 1) ?? null);
  }

  private async firstAnsweredOnRealClock(gestures: Gesture[], waitsMs: number[]): Promise<Gesture | null> {
    const windows = new Windows(this.page);
    await this.play(idle(framesIn(Math.max(...waitsMs))));
    for (const gesture of gestures.slice(0, MAX_REAL_TRIALS)) {
      const effect = await windows.trial(gesture, "normal");
      if (effect && (effect.newScene || effect.proof.kind !== "unproved")) return gesture;
    }
    await this.look();
    return null;
  }
}

function isSamePrint(a: string | Buffer | undefined, b: string | Buffer): boolean {
  return typeof a === "object" && typeof b === "object" ? a.equals(b) : a === b;
}
