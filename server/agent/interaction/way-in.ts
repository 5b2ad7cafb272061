import { isLoaderLine } from "@/core/audits/audit";
import { burst, framesIn, type Gesture, pressKey, scrollTo } from "@/core/input/gesture";
import type { InputSchema } from "@/core/input/input-schema";
import { centerOf, contains } from "@/core/screen/geometry";
import { namedKeys } from "@/core/screen/vocabulary";
import { heuristicsFor, ONE_BUTTON } from "../heuristics/catalogue";
import { isEnough } from "../heuristics/executor";
import { heuristicFromControls } from "../heuristics/from-controls";
import { difference } from "../vision/difference";
import { isNewScene } from "../vision/picture";
import { buttonLikeRegions } from "../vision/regions";
import {
  gridClicks,
  longPresses,
  mouseMove,
  neighbourDrags,
  otherKeys,
  targetClicks,
  typedLines,
  usualInputs,
  wheelTurns,
  wideDrags,
} from "./candidates";
import { CueFollower } from "./cue-follower";
import { findCues } from "./cues";
import { isPlayLike } from "./ledger";
import type { Player } from "./player";
import { undoQuit } from "./quit";
import { Sweeper } from "./sweeper";
import { tryGestures, tryHeuristic } from "./try-heuristic";

export interface Knowledge {
  inputSchema?: InputSchema;
  /** Controls that worked in an earlier run. */
  remembered: Gesture[];
}

/** Game time. A countdown, a logo, and an intro or a pre-roll ad. */
const WAITS_MS = { short: 3000, medium: 8000, long: 25_000 };
/** Pixels of the page that stay in view above a button that is scrolled to. */
const ABOVE_BUTTON = 200;
const MAX_QUITS = 8;
const EXIT_REACH = 20;
const MAX_LOADER_MS = 120_000;
/** An attract mode changes scene for ever, so only this many changes start the search again. */
const MAX_IDLE_SCENES = 4;

type Step = () => Promise<unknown>;

/**
 * Looks for the way into play, cheapest means first. Whenever something has an effect the screen
 * may be another, so the search starts again from the top.
 */
export class WayIn {
  /** Everything was tried on the last screen, and nothing had an effect. */
  exhausted = false;
  readonly cues: CueFollower;
  private readonly sweeper: Sweeper;
  private idleScenes = 0;
  private scrolls = 0;
  private serverAnswers = 0;
  private place = { progress: 0, step: 0 };

  constructor(
    private readonly player: Player,
    private readonly knowledge: Knowledge,
  ) {
    this.cues = new CueFollower(player);
    this.sweeper = new Sweeper(player);
  }

  private get firstSteps(): Step[] {
    return [
      () => this.bringIntoView(),
      () => this.sitOutLoader(),
      () => this.cues.follow("consent", "start", "restart"),
      () => this.tryKnownControls(),
    ];
  }

  private get steps(): Step[] {
    const { player } = this;
    const again: Step[] = [
      () => this.cues.follow("consent", "start", "restart", "onward"),
      () => this.sweeper.sweep("usual inputs", usualInputs(player.screen), false),
      () => this.tryButtons(),
    ];
    return [
      ...this.firstSteps,
      // Other keys would only be typed into the field.
      () =>
        tryGestures(
          player,
          "typed words",
          player.screen.surfaceKind === "dom" ? typedLines(player.screen) : [],
        ),
      async () => this.isWordless() && this.cues.followRecognised("start", "restart"),
      () =>
        this.round(
          heuristicsFor(this.describeGame()).map((heuristic) => () => tryHeuristic(player, heuristic)),
        ),
      () => this.cues.follow("onward"),
      () => this.sweeper.sweep("drags of pieces", neighbourDrags(player.screen)),
      () => this.tryButtons(),
      () => this.wait(WAITS_MS.short),
      () => this.cues.followRecognised(),
      ...again,
      () => tryGestures(player, "mouse moves", [mouseMove(player.screen)]),
      () => this.sweeper.clickRegions(),
      () => this.sweeper.dragShapes(),
      () => tryGestures(player, "turns of the wheel", wheelTurns(player.screen)),
      () => this.wait(WAITS_MS.medium),
      () => this.askServer(),
      ...again,
      () => tryGestures(player, "mouse moves", [mouseMove(player.screen)]),
      () => this.tryButtons(true),
      () => this.sweeper.sweep("other keys", otherKeys()),
      () => this.sweeper.sweep("drags", wideDrags(player.screen)),
      () => this.sweeper.sweep("the page's other buttons", targetClicks(player.screen, true, "the rest")),
      () =>
        this.sweeper.sweep("clicks across the game", player.sight.isBlank ? [] : gridClicks(player.screen)),
      () => this.tryButtonsBelow(),
      () => this.wait(WAITS_MS.long),
      () => this.cues.followRecognised(),
      ...again,
      () => tryGestures(player, "long presses", longPresses(player.screen)),
      () => this.sweeper.tryRiskyKeys(),
      () => this.askServer(),
    ];
  }

  private get progress(): number {
    return this.player.counts.effects + this.idleScenes + this.serverAnswers;
  }

  /** Runs the steps until one of them gets somewhere. */
  private async round(steps: Step[]): Promise<boolean> {
    const before = this.progress;
    for (const step of steps) {
      await step();
      this.player.rethrow();
      if (this.progress > before) return true;
    }
    return false;
  }

  /** One round of all the steps. If it is interrupted, the next goes on from the step that was in hand. */
  private async fullRound(): Promise<boolean> {
    const { steps } = this;
    if (this.place.progress !== this.progress) this.place = { progress: this.progress, step: 0 };
    while (this.place.step < steps.length) {
      if (await this.round(steps.slice(this.place.step, this.place.step + 1))) return true;
      this.place.step++;
    }
    this.place.step = 0;
    return false;
  }

  /** A round that finds nothing may have followed our own click on Exit. The search then goes on from before it. */
  private async fullRoundOrReturn(): Promise<boolean> {
    const { player } = this;
    if (await this.fullRound()) return true;
    const quit = !player.playing && player.exitButtons.length < MAX_QUITS && (await undoQuit(player));
    if (!quit) return false;
    player.journal.decide(
      "Go back to before a click",
      `The click at ${quit.point.x},${quit.point.y} quit the game.`,
    );
    await player.returnTo(quit.before);
    const shapes = buttonLikeRegions(await player.sight.picture(), player.surface);
    const { x, y } = quit.point;
    player.exitButtons.push(
      { x: x - EXIT_REACH, y: y - EXIT_REACH, width: 2 * EXIT_REACH, height: 2 * EXIT_REACH },
      ...shapes.filter((shape) => contains(shape, quit.point)),
    );
    return true;
  }

  /** Tells whether play was proved. `quick` tries only cues and known controls. */
  async findPlay(quick = false): Promise<boolean> {
    this.exhausted = false;
    while (await (quick ? this.round(this.firstSteps) : this.fullRoundOrReturn())) {
      if (quick ? isEnough(this.player.proof()) : await this.isInPlay()) return true;
    }
    this.exhausted = !quick && (await this.leftNothingUntried());
    return false;
  }

  async isInPlay(): Promise<boolean> {
    return isEnough(this.player.proof()) && !(await this.provesToBeMenu());
  }

  /** Tells whether anything at all has an effect. */
  async findResponse(): Promise<boolean> {
    this.player.inDoubt = true;
    while (await this.fullRound()) if (!this.player.inDoubt) return true;
    this.exhausted = true;
    return false;
  }

  /** Up, down, clicks and hovering work a menu too. Its words and its Enter key give it away. */
  private async provesToBeMenu(): Promise<boolean> {
    const { player } = this;
    const gestures = player.ledger.counted().map(({ gesture }) => gesture);
    if (player.ledger.counted().some(isPlayLike)) return false;
    const steps = player.route.steps.length;
    if (gestures.every(({ input }) => /^(Arrow(Up|Down)|Key[WS])$/.test(input))) {
      await player.attempt(pressKey("Enter"), "Up and down alone may be choosing from a menu", {
        watch: "long",
      });
    }
    if (player.route.steps.length === steps && !player.sight.hasRecognised)
      await this.cues.followRecognised("start");
    return !isEnough(player.proof());
  }

  /** A canvas with no text that we know of, on which no control has worked: its words may be pixels. */
  private isWordless(): boolean {
    const { screen, surface, ledger, playing } = this.player;
    const hasWords = screen.texts.some(({ box }) => box && contains(surface, centerOf(box)));
    return screen.surfaceKind === "canvas" && !hasWords && !playing && ledger.counted().length === 0;
  }

  private describeGame(): string {
    const { title, texts, surfaceKind, targets } = this.player.screen;
    const words = [this.knowledge.inputSchema?.genre, title, surfaceKind, ...texts.map(({ text }) => text)];
    return [...words, ...targets.map(({ hint }) => hint)].join(" ");
  }

  /** A button that has led to another screen once, and is here again, only leads in a circle. */
  private async tryButtons(withMenus = false): Promise<void> {
    const screen = await this.player.sight.read();
    const clicks = targetClicks(screen, withMenus).filter((gesture) => !this.player.hasAdvanced(gesture));
    await tryGestures(this.player, "on-screen buttons", [...typedLines(screen), ...clicks]);
  }

  /** A long menu may have its choices below the window's edge. */
  private async tryButtonsBelow(): Promise<void> {
    const { player } = this;
    const { scroll, buttonBelow } = await player.sight.read();
    if (buttonBelow === null || player.counts.effects > 0) return;
    await player.pass(scrollTo({ x: scroll.x, y: scroll.y + buttonBelow - ABOVE_BUTTON }));
    await this.tryButtons();
    player.rethrow();
    if (player.counts.effects === 0) await player.pass(scrollTo(scroll));
  }

  private async tryKnownControls(): Promise<void> {
    const { inputSchema, remembered } = this.knowledge;
    const named = new Set(this.player.screen.texts.flatMap(({ text }) => namedKeys(text)));
    const instructed = [...named].map((input) => ({ kind: "key" as const, input }));
    await this.round([
      () =>
        tryHeuristic(
          this.player,
          heuristicFromControls("declared controls", inputSchema?.controls ?? [], true),
        ),
      () => tryHeuristic(this.player, heuristicFromControls("remembered controls", [], true), remembered),
      async () => this.cues.cameBack && tryHeuristic(this.player, ONE_BUTTON),
      () => tryHeuristic(this.player, heuristicFromControls("page's instructions", instructed)),
    ]);
  }

  async bringIntoView(): Promise<void> {
    const { player } = this;
    const { scrollToSurface } = await player.sight.read();
    if (!scrollToSurface || this.scrolls++ >= 3) return;
    await player.pass(scrollTo(scrollToSurface));
    player.journal.action("Scroll to the game", "Much of it was out of view", "Done");
  }

  private async askServer(): Promise<void> {
    if (await this.player.writes.endWait()) this.serverAnswers++;
  }

  private async sitOutLoader(): Promise<void> {
    const { player } = this;
    const loaderText = (): string =>
      findCues(player.screen).length > 0
        ? ""
        : player.screen.texts.flatMap(({ text, box }) => (box && isLoaderLine(text) ? [text] : [])).join();
    const seen = new Set<string>();
    for (
      let waitedMs = 0, repeats = 0;
      loaderText() && waitedMs < MAX_LOADER_MS && repeats < 4;
      waitedMs += 2000
    ) {
      repeats = seen.has(loaderText()) ? repeats + 1 : 0;
      seen.add(loaderText());
      player.journal.doing("Waiting for the game's loader", "thinking");
      await player.wait(framesIn(2000));
    }
    if (loaderText()) await this.askServer();
  }

  private async wait(ms: number): Promise<void> {
    const { player } = this;
    // On the real clock a wait is long, and a page that hears nothing has no trial to notice the time.
    if (!player.prober.page.isVirtual) player.prober.page.tab.host.deadline.checkBetweenSteps();
    player.journal.doing(`Letting ${ms / 1000} seconds of game time pass`, "thinking");
    const before = await player.sight.picture();
    await player.wait(framesIn(ms));
    const after = await player.sight.picture();
    if (difference(before, after).size > 0) player.sight.forgetScene();
    if (this.idleScenes >= MAX_IDLE_SCENES || !isNewScene(before, after, player.surface)) return;
    this.idleScenes++;
    player.journal.addFrame(after, "After a wait");
  }

  /**
   * Gestures that led somewhere earlier are not tried again, and nothing is pressed on an ad. Either
   * may be what the game waits for, so neither leaves a search complete.
   */
  private async leftNothingUntried(): Promise<boolean> {
    const { player } = this;
    if (player.screen.forbidden.some((box) => contains(box, centerOf(player.surface)))) return false;
    const buttons = [
      ...targetClicks(player.screen, true),
      ...findCues(player.screen).flatMap(({ gestures }) => gestures),
    ].filter((gesture) => player.hasAdvanced(gesture));
    const passedOver = [...this.sweeper.spentGestures, ...buttons].filter((gesture) =>
      player.isWorthMaking(gesture),
    );
    // Once play is proved, its controls are what must work.
    if (player.playing || passedOver.length === 0 || !player.prober.isSensitive) return true;
    if (!(await player.trial(burst(passedOver, "Try earlier steps again"), "normal"))) return true;
    await player.prober.undo();
    return false;
  }
}
