import type { Route } from "@/core/evidence/evidence";
import {
  controlId,
  type Gesture,
  idle,
  isDirection,
  pressedPoints,
  type Timeline,
} from "@/core/input/gesture";
import type { Tally } from "@/core/maths/statistics";
import { type Box, contains, type Point } from "@/core/screen/geometry";
import { findMenu, type Menu } from "@/core/screen/menus";
import { hasRisenNumber } from "@/core/screen/rising-numbers";
import type { Screen, ScreenText } from "@/core/screen/screen";
import { saysPaused } from "@/core/screen/vocabulary";
import type { Proof, Stage } from "../heuristics/executor";
import type { Outcome } from "../heuristics/heuristic";
import { type Interruption, isInterruption } from "../interruptions";
import type { Journal } from "../journal/journal";
import type { Effect, Prober, Watch } from "../twin/prober";
import { boxAround, type Difference, difference, markDifference, pixelsIn } from "../vision/difference";
import { isAllowed } from "./candidates";
import { type Cue, findCues } from "./cues";
import { Ledger, worksMenu } from "./ledger";
import { NeededWrites } from "./needed-writes";
import { Sight } from "./sight";

/** An input that has led to another screen this often is a control of a game with many screens. */
const MAX_ADVANCES = 3;
/** A toggle changes an icon; a change larger than this many cells is the game's. */
const TOGGLE_CELLS = 40;

export interface AttemptOptions {
  watch?: Watch;
  /** The cue that asks for this gesture. */
  cue?: Cue;
  /** It can open a way in, but is no control. */
  entryOnly?: boolean;
  /** It is undone unless it brings a new scene, since it is more likely to have paused the game. */
  mayPause?: boolean;
}

const OUTCOME_WORDS: Record<Outcome, string> = {
  none: "No effect",
  control: "Changed play",
  advanced: "Led to another screen",
  ignored: "Not play",
  skipped: "Skipped",
};

function isNew(texts: ScreenText[], before: ScreenText[], test: (text: string) => boolean): boolean {
  return texts.some(({ text }) => test(text) && !before.some((old) => old.text === text));
}

/** Makes gestures, and decides what each effect was: a step toward play, a control, or neither. */
export class Player implements Stage {
  readonly ledger = new Ledger(
    () => this.earlierNulls ?? this.prober.nulls,
    () => this.menu,
  );
  readonly sight: Sight;
  readonly writes = new NeededWrites(this);
  readonly route: Route = { steps: [], timeline: idle(0), lingering: [] };
  /** Cues that were followed to no effect since the last step. */
  readonly deadCues = new Set<string>();
  readonly counts = { trials: 0, deadTrials: 0, effects: 0 };
  /** The lead's inputs up to its last effect. */
  lastEffect: Timeline = idle(0);
  /** What twins measured before they drifted apart, if they have. */
  earlierNulls: Tally | null = null;
  interruption: Interruption | null = null;
  /** Once play is proved, nothing that follows unproves it. */
  playing = false;
  /** The controls have stopped working, so the old proof must not end a search. Any effect lifts this. */
  inDoubt = false;
  sawMenu = false;
  /** Where cues that say "start" were pressed. */
  readonly startPresses: Point[] = [];
  /** Around each click that quit the game. */
  readonly exitButtons: Box[] = [];
  private readonly banned = new Set<string>();
  private readonly menuInputs = new Set<string>();
  private readonly advances = new Map<string, number>();
  private readonly lastHits = new Map<string, Effect>();
  /** The mouse moves that have had an effect on this screen. */
  private readonly hovered = new Set<string>();
  private exits = 0;

  constructor(
    public prober: Prober,
    readonly journal: Journal,
  ) {
    this.sight = new Sight(() => this.prober.page, journal);
  }

  get screen(): Screen {
    return this.sight.screen;
  }

  get surface(): Box {
    return this.screen.surface;
  }

  /** Once play is proved, a menu beside it takes nothing away. */
  get menu(): Menu | null {
    return this.playing ? null : findMenu(this.screen);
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

  /** The start prompt that is showing and did nothing, if there is one. */
  deadStart(): Cue | undefined {
    return findCues(this.screen).find(
      ({ id, blocks }) => blocks && this.deadCues.has(id) && !this.route.lingering.includes(id),
    );
  }

  proof(): Proof {
    const proof = this.ledger.proof(!this.playing && this.deadStart() !== undefined);
    return this.inDoubt ? { ...proof, sustained: false } : proof;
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

  async pass(timeline: Timeline): Promise<void> {
    this.prober.page.tab.host.deadline.checkBetweenSteps();
    if (await this.prober.pass(timeline)) {
      this.noteEffect();
      this.journal.action("Wait", "An earlier input may take time to show", "An earlier input took effect");
    }
    await this.sight.read();
  }

  /** Loads the game again and plays it to another moment. */
  async rewind(timeline: Timeline): Promise<void> {
    await this.prober.restart(timeline);
    this.sight.forgetScene();
    await this.sight.read();
  }

  /** The same, as if nothing after that moment had been done. */
  async returnTo(timeline: Timeline): Promise<void> {
    await this.rewind(timeline);
    const { route } = this;
    route.moves = route.moves?.filter(({ frame }) => frame <= timeline.frames);
    route.steps.length = route.moves?.length ?? 0;
    if (route.timeline.frames > timeline.frames) route.timeline = timeline;
    this.lastEffect = timeline;
    this.deadCues.clear();
    this.ledger.clear();
  }

  hasAdvanced(gesture: Gesture): boolean {
    return this.advances.has(controlId(gesture));
  }

  ban(gesture: Gesture): void {
    this.banned.add(controlId(gesture));
  }

  /** Whether the page could hear the gesture at all, and it presses nothing that it should not. */
  isWorthMaking(gesture: Gesture, cue?: Cue): boolean {
    const { listens } = this.screen;
    if (this.banned.has(controlId(gesture)) && !cue) return false;
    if (this.menuInputs.has(controlId(gesture)) && !cue && this.menu) return false;
    // A button lights up each time that the pointer comes to it, which is one effect and not several.
    if (!this.playing && this.hovered.has(gesture.label)) return false;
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
    if (!this.isWorthMaking(gesture, options.cue)) return "skipped";
    this.journal.doing(gesture.label);
    if (options.cue?.meaning === "start") this.startPresses.push(...pressedPoints(gesture));
    const effect = await this.writes.trial(gesture, options.watch ?? "normal", options.cue);
    const outcome = effect ? await this.judge(effect, options) : "none";
    if (outcome === "control") this.writes.noteControl();
    // A control that does nothing after a game over is still a control.
    if (outcome === "none" && !this.playing) this.ledger.miss(gesture);
    const size = effect && outcome === "control" ? ` (${pixelsIn(effect.changed)} pixels)` : "";
    this.journal.action(gesture.label, reasoning, OUTCOME_WORDS[outcome] + size);
    return outcome;
  }

  /** A bare trial, which the caller keeps or undoes. */
  async trial(gesture: Gesture, watch: Watch): Promise<Effect | null> {
    this.prober.page.tab.host.deadline.checkBetweenSteps();
    const effect = await this.prober.trial(gesture, watch);
    this.counts.trials++;
    this.counts.deadTrials++;
    if (effect) this.sight.note(effect.with.picture, effect.with.screen);
    return effect;
  }

  private noteEffect(): void {
    this.inDoubt = false;
    this.counts.effects++;
    this.counts.deadTrials = 0;
    this.lastEffect = this.prober.page.history;
  }

  private async judge(effect: Effect, { cue, entryOnly, mayPause }: AttemptOptions): Promise<Outcome> {
    const { gesture } = effect;
    const exits = (await this.prober.page.tab.pulse()).exits.length;
    const saysSo =
      !isDirection(gesture) && isNew(effect.with.screen.texts, effect.without.screen.texts, saysPaused);
    const paused = saysSo || (mayPause && !effect.newScene);
    // A start button may open an ad's window as well, which is refused.
    const onlyLeaves = exits > this.exits && !(effect.lasting && (cue || effect.newScene));
    this.exits = exits;
    if (onlyLeaves || (paused && !cue)) {
      this.ban(gesture);
      if (!(await this.prober.undo())) await this.prober.pass(paused ? gesture : idle(0));
      this.exits = (await this.prober.page.tab.pulse()).exits.length;
      return "ignored";
    }
    const held = await this.prober.keep(effect);
    const remaining = findCues(effect.with.screen).map(({ id }) => id);
    const followed = findCues(effect.without.screen).find(
      ({ id, meaning }) => meaning !== "onward" && !remaining.includes(id),
    );
    const isStep = followed !== undefined || effect.newScene;
    const isCueGone =
      cue !== undefined &&
      !remaining.includes(cue.id) &&
      findCues(effect.without.screen).some(({ id }) => id === cue.id);
    if (!held || (effect.proof.kind === "unproved" && !isStep && !isCueGone)) return "none";
    // A button that only flashes when pressed has started nothing.
    if ((cue || entryOnly || gesture.input === "Enter") && !effect.lasting) return "none";

    const advances = this.advances.get(controlId(gesture)) ?? 0;
    const isProvedControl =
      (this.ledger.get(gesture)?.hits ?? 0) > 0 || (isDirection(gesture) && this.ledger.counted().length > 0);
    const leadsOn =
      (effect.newScene || gesture.input === "Enter") && advances < MAX_ADVANCES && !isProvedControl;
    // What works when the controls do not is a way to start again.
    const restarts = this.inDoubt && !this.ledger.get(gesture);
    if (restarts || cue || entryOnly || followed || leadsOn || effect.proof.kind === "unproved") {
      return this.advance(effect, cue ?? followed);
    }
    await this.sight.read();
    return this.isToggle(effect) ? "ignored" : this.recordHit(effect);
  }

  private async advance({ gesture, with: view, newScene }: Effect, cue?: Cue): Promise<Outcome> {
    const id = controlId(gesture);
    this.advances.set(id, (this.advances.get(id) ?? 0) + 1);
    this.noteEffect();
    this.sight.forgetScene();
    await this.sight.read();
    // A start button that stays beside the game begins another round of the same play.
    const startsAgain = cue?.meaning === "start" && !newScene && this.route.lingering.includes(cue.id);
    if (this.playing || startsAgain || cue?.meaning === "restart") return "advanced";
    // Whatever was dead and is still showing did not stand in the way.
    this.deadCues.clear();
    this.ledger.clear();
    this.lastHits.clear();
    this.hovered.clear();
    this.route.steps.push(gesture.label);
    this.route.timeline = this.prober.page.history;
    this.route.moves = [...(this.route.moves ?? []), { gesture, frame: this.route.timeline.frames }];
    this.journal.addFrame(view.picture, gesture.label);
    return "advanced";
  }

  /** A mute button and its like: a second press puts back exactly what the first changed. */
  private isToggle(effect: Effect): boolean {
    const { gesture } = effect;
    const last = this.lastHits.get(controlId(gesture));
    const isSmall = (changed: Difference): boolean => changed.size <= TOGGLE_CELLS;
    // A second drag puts two pieces back too, but no switch is worked that way.
    const isPress = gesture.kind !== "move" && gesture.kind !== "drag" && !isDirection(gesture);
    const mayToggle = isPress && effect.lasting && isSmall(effect.changed);
    this.lastHits.clear();
    if (mayToggle) this.lastHits.set(controlId(gesture), effect);
    if (!last || !mayToggle) return false;
    const sinceFirst = difference(last.without.picture, effect.with.picture);
    if ([...last.changed.keys(), ...effect.changed.keys()].some((cell) => sinceFirst.has(cell))) return false;
    this.ban(gesture);
    this.ledger.drop(gesture);
    return true;
  }

  /** The same keys may well be the controls, once the menu has gone. */
  private noteMenuInput(gesture: Gesture): void {
    this.sawMenu = true;
    this.menuInputs.add(controlId(gesture));
  }

  recordHit(effect: Effect): Outcome {
    const { gesture, before, changed, proof } = effect;
    const { album } = this.journal;
    const chance = proof.kind === "series" ? proof.chance : null;
    const rises = Number(
      proof.kind === "single" && hasRisenNumber(effect.without.screen, effect.with.screen),
    );
    const entry = this.ledger.hit(
      { gesture, provedAfter: before, chance, rises, changed: boxAround(changed, effect.with.picture) },
      () => [
        album.save(effect.without.picture),
        album.save(effect.with.picture),
        album.save(markDifference(effect.with.picture, changed)),
      ],
    );
    this.noteEffect();
    if (gesture.kind === "move") this.hovered.add(gesture.label);
    if (this.playing) this.journal.control(this.ledger.describe(entry, this.touch));
    // At a menu with a dead start, the same menu inputs would otherwise be tried for ever.
    else if (this.deadStart() && !this.ledger.counted(true).includes(entry)) this.ban(gesture);
    else if (worksMenu(entry, this.menu)) this.noteMenuInput(gesture);
    return "control";
  }
}
