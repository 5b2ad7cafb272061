import { isLoaderLine } from "@/core/audits/audit";
import { framesIn, type Gesture, scrollTo } from "@/core/input/gesture";
import type { InputSchema } from "@/core/input/input-schema";
import { findCues } from "@/core/screen/cues";
import { isWordless } from "@/core/screen/screen";
import { namedControls, saysGameOver, saysSplash } from "@/core/screen/vocabulary";
import { heuristicsFor, ONE_BUTTON } from "../heuristics/catalogue";
import { heuristicFromControls } from "../heuristics/from-controls";
import type { Heuristic } from "../heuristics/heuristic";
import type { Player } from "../trial/player";
import { difference } from "../vision/difference";
import { isNewScene } from "../vision/picture";
import { targetClicks, typedLines, typedNames } from "./candidates";
import { CueFollower } from "./cue-follower";
import { Sweeper } from "./sweeper";
import { tryGestures, tryHeuristic } from "./try-heuristic";

export interface Knowledge {
  inputSchema?: InputSchema;
  /** Controls that worked in an earlier run. */
  remembered: Gesture[];
}

/** Pixels of the page that stay in view above a button that is scrolled to. */
const ABOVE_BUTTON = 200;
const MAX_SCROLLS = 3;
const MAX_LOADER_MS = 120_000;
/** An attract mode changes scene for ever, so only this many changes are new places. */
const MAX_IDLE_SCENES = 6;
/** A blank screen or a logo is looked at this often, for this long in all. */
const SPLASH = { everyMs: 1500, looks: 6 };

/** What policies do at a place, beyond making a list of gestures. */
export class Means {
  readonly cues: CueFollower;
  readonly sweeper: Sweeper;
  /** The frames at which the loop stopped for some other reason than our click. */
  readonly testedStops = new Set<number>();
  serverAnswers = 0;
  /** A title screen often names the keys for the screens after it. */
  private readonly namedKeys = new Set<string>();
  private scrolls = 0;
  private splashLooks = 0;

  constructor(
    readonly player: Player,
    private readonly knowledge: Knowledge,
  ) {
    this.cues = new CueFollower(player);
    this.sweeper = new Sweeper(player);
  }

  /** The screen could be a game that is over. One that never began is not. */
  get mayHaveEnded(): boolean {
    const { map, screen } = this.player;
    const isLoading = screen.texts.some(({ text, box }) => box && isLoaderLine(text));
    const { seen, blank } = this.player.sight.pictures;
    const listens = screen.listens.keys || screen.listens.presses;
    return listens && blank < seen && !isLoading && !map.deadStart && !screen.hasPasswordField;
  }

  /** The screen says that the game is over, or a key has stopped working. */
  get hasEnded(): boolean {
    const { map, screen } = this.player;
    const isOver = screen.texts.some(({ text, box }) => box && saysGameOver(text));
    return (isOver || map.ledger.hasLostKey) && !map.menu;
  }

  async bringIntoView(): Promise<void> {
    const { player } = this;
    const { scrollToSurface } = await player.sight.read();
    if (!scrollToSurface || this.scrolls++ >= MAX_SCROLLS) return;
    await player.pass(scrollTo(scrollToSurface));
    player.journal.action("Scroll to the game", "Much of it was out of view", "Done");
  }

  async sitOutLoader(): Promise<void> {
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

  /** Sits out an engine's logo, on which every input would be wasted, and follows a cue that is drawn as pixels. */
  async readWordlessScreen(): Promise<void> {
    const { player } = this;
    const { sight, map } = player;
    if (!isWordless(player.screen) || player.playing || map.ledger.counted().length > 0) return;
    for (;;) {
      if (!sight.hasRecognised) await sight.recognise();
      const isLogo =
        findCues(player.screen).length === 0 && player.screen.texts.some(({ text }) => saysSplash(text));
      if (!(sight.isBlank || isLogo) || this.splashLooks++ >= SPLASH.looks) break;
      await this.wait(SPLASH.everyMs);
      sight.forgetScene();
    }
    this.noteNamedKeys();
    const { effects } = map.counts;
    await this.giveName();
    if (map.counts.effects === effects) await this.cues.follow("start", "restart");
  }

  async giveName(): Promise<void> {
    for (const gesture of typedNames(this.player.screen))
      if (this.player.map.timesAdvanced(gesture) === 0)
        await this.player.attempt(gesture, "The screen asks for a name", { entryOnly: true, watch: "long" });
  }

  private noteNamedKeys(): void {
    for (const key of this.player.screen.texts.flatMap(({ text }) => namedControls(text)))
      this.namedKeys.add(key);
  }

  /** Runs heuristics until one of them has an effect. */
  private async tryInTurn(turns: [Heuristic, first?: Gesture[]][]): Promise<void> {
    const { player } = this;
    const { effects } = player.map.counts;
    for (const [heuristic, first] of turns)
      if (player.map.counts.effects === effects && !player.interrupted)
        await tryHeuristic(player, heuristic, first);
  }

  tryKnownControls(): Promise<void> {
    const { inputSchema, remembered } = this.knowledge;
    this.noteNamedKeys();
    const instructed = [...this.namedKeys].map((input) => ({ kind: "key" as const, input }));
    return this.tryInTurn([
      [heuristicFromControls("declared controls", inputSchema?.controls ?? [], true)],
      [heuristicFromControls("remembered controls", [], true), remembered],
      ...(this.cues.cameBack ? [[ONE_BUTTON] as [Heuristic]] : []),
      [heuristicFromControls("page's instructions", instructed)],
    ]);
  }

  tryHeuristics(): Promise<void> {
    const { title, texts, surfaceKind, targets } = this.player.screen;
    const words = [this.knowledge.inputSchema?.genre, title, surfaceKind, ...texts.map(({ text }) => text)];
    const heuristics = heuristicsFor([...words, ...targets.map(({ hint }) => hint)].join(" "));
    return this.tryInTurn(heuristics.map((heuristic) => [heuristic]));
  }

  /** A button that has led to another screen once, and is here again, only leads in a circle. */
  async tryButtons(withMenus = false): Promise<void> {
    const { player } = this;
    const screen = await player.sight.read();
    const clicks = targetClicks(screen, withMenus).filter(
      (gesture) => player.map.timesAdvanced(gesture) === 0,
    );
    await tryGestures(player, "on-screen buttons", [...typedLines(screen), ...clicks]);
  }

  /** A long menu may have its choices below the window's edge. */
  async tryButtonsBelow(): Promise<void> {
    const { player } = this;
    const { scroll, buttonBelow } = await player.sight.read();
    if (buttonBelow === null || player.map.counts.effects > 0) return;
    await player.pass(scrollTo({ x: scroll.x, y: scroll.y + buttonBelow - ABOVE_BUTTON }));
    await this.tryButtons();
    player.rethrow();
    if (player.map.counts.effects === 0) await player.pass(scrollTo(scroll));
  }

  async askServer(): Promise<void> {
    if (await this.player.writes.endWait()) this.serverAnswers++;
  }

  async wait(ms: number): Promise<void> {
    const { player } = this;
    player.journal.doing(`Letting ${ms / 1000} seconds of game time pass`, "thinking");
    const before = await player.sight.picture();
    await player.wait(framesIn(ms));
    const after = await player.sight.picture();
    if (difference(before, after).size > 0) player.sight.forgetScene();
    const idleScenes = player.map.places.filter(({ by }) => by === "wait").length;
    if (player.playing || idleScenes >= MAX_IDLE_SCENES || !isNewScene(before, after, player.surface)) return;
    player.logWait("scene", after);
    player.journal.addFrame(after, "After a wait");
  }
}
