import { controlId, type Gesture, idle, pressedPoints, type Timeline } from "@/core/input/gesture";
import { GameMap } from "@/core/map/game-map";
import { isEnough, type Proof } from "@/core/map/ledger";
import { hasPaused, isAside } from "@/core/map/outcome";
import type { Place } from "@/core/map/places";
import {
  type FirstSight,
  type Intent,
  type Observation,
  type Outcome,
  seenCue,
  type Trial,
} from "@/core/map/trial-log";
import type { Tally } from "@/core/maths/statistics";
import { type Cue, findCues } from "@/core/screen/cues";
import { type Box, contains, type Point } from "@/core/screen/geometry";
import { findMenu } from "@/core/screen/menus";
import { isAllowed } from "@/core/screen/off-limits";
import { hasRisenNumber } from "@/core/screen/rising-numbers";
import type { Screen } from "@/core/screen/screen";
import { saysLost, saysPaused } from "@/core/screen/vocabulary";
import { isSameData } from "@/core/values/same-data";
import type { Stage } from "../heuristics/executor";
import { type Interruption, isInterruption } from "../interruptions";
import type { Journal } from "../journal/journal";
import { boxAround, difference, markDifference, pixelsIn } from "../vision/difference";
import { type Picture, viewIn } from "../vision/picture";
import { Budget } from "./budget";
import { NeededWrites } from "./needed-writes";
import type { Effect, Prober, Watch } from "./prober";
import { Sight } from "./sight";

export interface AttemptOptions extends Omit<Intent, "cue"> {
  watch?: Watch;
  /** The cue that asks for this gesture. */
  cue?: Cue;
}

/** What a switch changed is back, but for a focus ring or whatever moves behind it. */
const MAX_LEFT_SHARE = 0.2;

const OUTCOME_WORDS: Record<Outcome, string> = {
  none: "No effect",
  control: "Changed play",
  advanced: "Led to another screen",
  ignored: "Not play",
  skipped: "Skipped",
};

/** Makes gestures, and writes what each one did in the map's log. It draws no conclusion of its own. */
export class Player implements Stage {
  map = new GameMap();
  readonly sight: Sight;
  readonly writes: NeededWrites = new NeededWrites(this);
  readonly budget = new Budget();
  /** What twins measured before they drifted apart, if they have. */
  earlierNulls: Tally | null = null;
  interruption: Interruption | null = null;
  /** Where cues that say "start" were pressed. */
  readonly startPresses: Point[] = [];
  /** Around each click that quit the game. */
  readonly exitButtons: Box[] = [];
  /** The last effect, if it was a press that a second one might put back. */
  private lastPress: Effect | null = null;
  private exits = 0;

  constructor(
    public prober: Prober,
    readonly journal: Journal,
  ) {
    this.sight = new Sight(
      () => this.prober,
      journal,
      (screen) => this.logScreen(screen),
    );
  }

  get screen(): Screen {
    return this.sight.screen;
  }

  get surface(): Box {
    return this.screen.surface;
  }

  /** The way in is behind us. */
  get playing(): boolean {
    return this.map.proved !== null || this.map.inDoubt;
  }

  get touch(): boolean {
    return this.prober.page.tab.host.device === "mobile";
  }

  get interrupted(): boolean {
    return this.interruption !== null;
  }

  /** Keeps an interruption for the caller, since a heuristic's executor swallows every error. */
  private async remembering<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isInterruption(error)) this.interruption = error;
      throw error;
    }
  }

  /** Throws what interrupted a heuristic, if anything did. */
  rethrow(): void {
    const { interruption } = this;
    this.interruption = null;
    if (interruption) throw interruption;
  }

  private logScreen(screen: Screen): void {
    const entry = { type: "screen", cues: findCues(screen).map(seenCue), menu: findMenu(screen) } as const;
    const last = this.map.log.findLast(({ type }) => type === "screen");
    if (!isSameData(last, entry)) this.map.add(entry);
  }

  proof(): Proof {
    return this.map.proof();
  }

  locate(selector: string): Promise<Box[]> {
    return this.remembering(this.prober.page.tab.locate(selector));
  }

  async screenshot(label: string): Promise<void> {
    this.journal.addFrame(await this.remembering(this.sight.picture()), label);
  }

  wait(frames: number): Promise<void> {
    return this.remembering(this.pass(idle(frames)));
  }

  /** Does one step of work, if the budget and the time limit allow another. */
  private async spending<T>(trials: number, work: () => Promise<T>): Promise<T> {
    this.budget.check();
    this.prober.page.tab.host.deadline.checkBetweenSteps();
    const from = this.prober.page.history.frames;
    const result = await work();
    this.budget.spend({ trials, frames: this.prober.page.history.frames - from });
    return result;
  }

  async pass(timeline: Timeline): Promise<void> {
    if (await this.spending(0, () => this.prober.pass(timeline))) {
      this.logWait("effect", await this.sight.picture());
      this.journal.action("Wait", "An earlier input may take time to show", "An earlier input took effect");
    }
    await this.sight.read();
  }

  logWait(brought: "scene" | "effect", picture: Picture): void {
    const { history } = this.prober.page;
    this.map.add({ type: "wait", brought, after: history, view: viewIn(picture, this.surface) });
  }

  /** Loads the game again and plays it to another moment. */
  async rewind(timeline: Timeline): Promise<void> {
    await this.prober.restart(timeline);
    this.lastPress = null;
    this.exits = (await this.prober.page.tab.pulse()).exits.length;
    this.sight.forgetScene();
    await this.sight.read();
  }

  /** The same, as if nothing after that moment had been done. */
  async returnTo(place: Place, timeline?: Timeline): Promise<void> {
    this.map.add({ type: "return", place: place.id, timeline });
    await this.rewind(timeline ?? place.timeline);
  }

  /** Does work that counts only if it ends in enough proof. Otherwise the game and the map go back to this moment. */
  async detour(work: () => Promise<void>): Promise<void> {
    const { map } = this;
    const moment = this.prober.page.history;
    const fork = GameMap.of(map.log);
    this.map = fork;
    await work().finally(() => {
      const entries = fork.log.slice(map.log.length);
      this.map = map;
      for (const entry of isEnough(fork.proof()) ? entries : [{ type: "detour", entries } as const])
        map.add(entry);
    });
    if (!isEnough(fork.proof())) await this.rewind(moment);
  }

  /** Whether the page could hear the gesture at all, and it presses nothing that it should not. */
  isWorthMaking(gesture: Gesture, cue?: Cue): boolean {
    const { listens } = this.screen;
    if (this.map.rulesOut(gesture, cue !== undefined)) return false;
    if (pressedPoints(gesture).some((point) => this.exitButtons.some((box) => contains(box, point))))
      return false;
    if (gesture.kind === "wheel") return listens.wheel && !this.touch;
    if (this.touch && (gesture.kind === "move" || (gesture.kind === "key" && !gesture.aim))) return false;
    const heard =
      gesture.kind === "key" ? listens.keys : gesture.kind === "move" ? listens.moves : listens.presses;
    return (heard || cue !== undefined) && isAllowed(gesture, this.screen, cue !== undefined);
  }

  attempt(gesture: Gesture, reasoning: string, options: AttemptOptions = {}): Promise<Outcome> {
    return this.remembering(this.tryGesture(gesture, reasoning, options));
  }

  private async tryGesture(gesture: Gesture, reasoning: string, options: AttemptOptions): Promise<Outcome> {
    const { cue, watch = "normal", ...rest } = options;
    if (!this.isWorthMaking(gesture, cue)) return "skipped";
    this.journal.doing(gesture.label);
    if (cue?.meaning === "start") this.startPresses.push(...pressedPoints(gesture));
    const intent = { ...rest, ...(cue && { cue: seenCue(cue) }) };
    const effect = await this.writes.trial(gesture, watch, cue);
    const outcome = await this.logTrial(gesture, intent, effect);
    if (outcome === "control") this.writes.noteControl();
    const size = effect && outcome === "control" ? ` (${pixelsIn(effect.changed)} pixels)` : "";
    this.journal.action(gesture.label, reasoning, OUTCOME_WORDS[outcome] + size);
    return outcome;
  }

  /** The game with the gesture and without. The caller keeps or undoes the effect, and logs it. */
  async compare(gesture: Gesture, watch: Watch): Promise<Effect | null> {
    const effect = await this.spending(1, () => this.prober.trial(gesture, watch));
    if (effect) this.sight.note(effect.with.picture, effect.with.screen);
    return effect;
  }

  /** A comparison that proves nothing, and only tells the caller what to do next. */
  async sound(gesture: Gesture): Promise<Effect | null> {
    const effect = await this.compare(gesture, "normal");
    this.map.add({ type: "sounding", label: gesture.label, differed: effect !== null });
    return effect;
  }

  /** Logs the effect of a proved control. The caller has kept it, or plays no further. */
  async logKnown(effect: Effect): Promise<void> {
    const first = { ...effect, saysPaused: false, saysOver: false, leaves: false };
    await this.conclude(effect, { isKnown: true }, this.observe(effect, first, true));
  }

  private async logTrial(gesture: Gesture, intent: Intent, effect: Effect | null): Promise<Outcome> {
    if (!effect) {
      this.map.add(this.entryFor(gesture, intent, null));
      return "none";
    }
    const exitCount = async (): Promise<number> => (await this.prober.page.tab.pulse()).exits.length;
    const was = new Set(effect.without.screen.texts.map(({ text }) => text));
    const words = effect.with.screen.texts.map(({ text }) => text).filter((text) => !was.has(text));
    const first = {
      ...effect,
      saysPaused: words.some(saysPaused),
      saysOver: !this.playing && this.prober.method === "twin" && !effect.newScene && words.some(saysLost),
      leaves: (await exitCount()) > this.exits,
    };
    const isKept = !isAside(first, intent);
    const held = isKept && (await this.prober.keep(effect, !effect.newScene && this.map.ledger.hits > 1));
    if (!isKept && !(await this.prober.undo()))
      await this.prober.pass(hasPaused(first, intent) ? gesture : idle(0));
    this.exits = await exitCount();
    return this.conclude(effect, intent, this.observe(effect, first, held));
  }

  private entryFor({ kind, input, label }: Gesture, intent: Intent, seen: Observation | null): Trial {
    const nulls = { ...(this.earlierNulls ?? this.prober.nulls) };
    return { type: "trial", move: { kind, input, label }, intent, seen, nulls };
  }

  private observe(effect: Effect, { saysPaused, saysOver, leaves }: FirstSight, held: boolean): Observation {
    const { gesture, before, lasting, newScene, proof, changed, with: shown, without } = effect;
    const remaining = findCues(shown.screen).map(({ id }) => id);
    return {
      ...{ gesture, before, lasting, newScene, proof, saysPaused, saysOver, leaves, held },
      after: this.prober.page.history,
      changed: boxAround(changed, shown.picture),
      cells: changed.size,
      rises: proof.kind === "single" && hasRisenNumber(without.screen, shown.screen),
      wasOver: without.screen.texts.some(({ text }) => saysLost(text)),
      undoesLast: this.undoesLast(effect),
      goneCues: findCues(without.screen)
        .filter(({ id }) => !remaining.includes(id))
        .map(seenCue),
      views: [viewIn(without.picture, without.screen.surface), viewIn(effect.ending, shown.screen.surface)],
    };
  }

  /** As a mute button does, or a switch between two languages. */
  private undoesLast(effect: Effect): boolean {
    const { gesture } = effect;
    const last = this.lastPress;
    this.lastPress = gesture.kind !== "move" && effect.lasting ? effect : null;
    if (!last || !this.lastPress || controlId(last.gesture) !== controlId(gesture)) return false;
    // Catching a second thing leaves the field as empty as it was, but a switch is pressed in one place.
    if (!isSameData(pressedPoints(last.gesture), pressedPoints(gesture))) return false;
    const sinceFirst = difference(last.without.picture, effect.ending);
    const left = [...effect.changed.keys()].reduce((sum, cell) => sum + (sinceFirst.get(cell) ?? 0), 0);
    return left <= MAX_LEFT_SHARE * pixelsIn(effect.changed);
  }

  private async conclude(effect: Effect, intent: Intent, seen: Observation): Promise<Outcome> {
    const { map, journal, sight } = this;
    const { gesture, changed, with: shown, without } = effect;
    const trial = this.entryFor(gesture, intent, seen);
    const outcome = map.outcomeOf(trial);
    const steps = map.route.steps.length;
    if (outcome === "control" && !map.ledger.get(gesture)) {
      const pictures = [without.picture, shown.picture, markDifference(shown.picture, changed)];
      seen.pictures = pictures.map((picture) => journal.album.save(picture));
    }
    if (outcome === "advanced") {
      this.lastPress = null;
      sight.forgetScene();
    }
    if (outcome === "control") sight.forgetTextUnder(changed);
    map.add(trial);
    await sight.read();
    if (map.route.steps.length > steps) journal.addFrame(effect.ending, gesture.label);
    const entry = outcome === "control" && this.playing && map.ledger.get(gesture);
    if (entry) journal.control(map.ledger.describe(entry, this.touch));
    return outcome;
  }
}
