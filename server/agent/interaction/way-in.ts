import { centerOf, contains } from "@/core/geometry";
import {
  burst,
  click,
  concat,
  controlId,
  framesIn,
  type Gesture,
  idle,
  pressKey,
  scrollTo,
} from "@/core/gesture";
import type { InputSchema } from "@/core/input-schema";
import { namedKeys, saysLoading } from "@/core/vocabulary";
import { heuristicsFor, ONE_BUTTON } from "../heuristics/catalogue";
import { executeHeuristic, isEnough } from "../heuristics/executor";
import { heuristicFromControls } from "../heuristics/from-controls";
import type { Heuristic, Outcome } from "../heuristics/heuristic";
import { difference } from "../vision/difference";
import { isNewScene } from "../vision/picture";
import { buttonLikeRegions } from "../vision/regions";
import {
  gridClicks,
  mouseMove,
  otherKeys,
  targetClicks,
  typedLines,
  usualInputs,
  wideDrags,
} from "./candidates";
import { type Cue, findCues } from "./cues";
import { isPlayLike } from "./ledger";
import type { Player } from "./player";

export interface Knowledge {
  inputSchema?: InputSchema;
  /** Controls that worked in an earlier run. */
  remembered: Gesture[];
}

/** Game time. A countdown, a logo, and an intro or a pre-roll ad. */
const WAITS_MS = { short: 3000, medium: 8000, long: 25_000 };
const MAX_LOADER_MS = 120_000;
/** An attract mode changes scene for ever, so only this many changes start the search again. */
const MAX_IDLE_SCENES = 4;
const MAX_CUE_USES = 6;
const BURST_SIZE = 12;

type Step = () => Promise<unknown>;

/**
 * Looks for the way into play, cheapest means first. Whenever something has an effect the screen
 * may be another, so the search starts again from the top.
 */
export class WayIn {
  /** Everything was tried on the last screen, and nothing had an effect. */
  exhausted = false;
  /** Press a prompt's keys before clicking it. */
  keysFirst = false;
  private idleScenes = 0;
  private scrolls = 0;
  private place = { progress: 0, step: 0 };
  /** The last cue followed was a restart, or a start that had been followed before. */
  private cameBack = false;
  private readonly cueUses = new Map<string, number>();
  /** Clicks of a sweep that have had their effect. */
  private readonly swept = new Set<string>();

  constructor(
    private readonly player: Player,
    private readonly knowledge: Knowledge,
  ) {}

  private get firstSteps(): Step[] {
    return [
      () => this.bringIntoView(),
      () => this.sitOutLoader(),
      () => this.followCues("consent", "start", "restart"),
      () => this.tryKnownControls(),
    ];
  }

  private get steps(): Step[] {
    const { player } = this;
    const again: Step[] = [
      () => this.followCues("consent", "start", "restart", "onward"),
      () => this.sweep("usual inputs", usualInputs(player.screen), false),
      () => this.tryButtons(),
    ];
    return [
      ...this.firstSteps,
      // Other keys would only be typed into the field.
      () => this.tryAll("typed words", player.screen.surfaceKind === "dom" ? typedLines(player.screen) : []),
      async () => this.isWordless() && this.followRecognisedCues("start", "restart"),
      () => this.round(heuristicsFor(this.describeGame()).map((heuristic) => () => this.run(heuristic))),
      () => this.followCues("onward"),
      () => this.tryButtons(),
      () => this.wait(WAITS_MS.short),
      () => this.followRecognisedCues(),
      ...again,
      () => this.tryAll("mouse moves", [mouseMove(player.screen)]),
      () => this.clickRegions(),
      () => this.wait(WAITS_MS.medium),
      ...again,
      () => this.tryAll("mouse moves", [mouseMove(player.screen)]),
      () => this.tryButtons(true),
      () => this.sweep("other keys", otherKeys()),
      () => this.sweep("drags", wideDrags(player.screen)),
      () => this.sweep("clicks across the game", player.sight.isBlank ? [] : gridClicks(player.screen)),
      () => this.wait(WAITS_MS.long),
      () => this.followRecognisedCues(),
      ...again,
      () => this.tryLastResorts(),
    ];
  }

  private get progress(): number {
    return this.player.counts.effects + this.idleScenes;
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

  /** Tells whether play was proved. `quick` tries only cues and known controls. */
  async findPlay(quick = false): Promise<boolean> {
    this.exhausted = false;
    while (await (quick ? this.round(this.firstSteps) : this.fullRound())) {
      if (isEnough(this.player.proof()) && (quick || !(await this.provesToBeMenu()))) return true;
    }
    this.exhausted = !quick;
    return false;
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
    if (gestures.some(isPlayLike)) return false;
    const steps = player.route.steps.length;
    if (gestures.every(({ input }) => /^(Arrow(Up|Down)|Key[WS])$/.test(input))) {
      await player.attempt(pressKey("Enter"), "Up and down alone may be choosing from a menu", {
        watch: "long",
      });
    }
    if (player.route.steps.length === steps && !player.sight.hasRecognised)
      await this.followRecognisedCues("start");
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

  private async run(heuristic: Heuristic, first: Gesture[] = []): Promise<void> {
    const { success, confidence, reasoning, actions } = await executeHeuristic(heuristic, this.player, first);
    if (actions.some(({ outcome }) => outcome === "control")) {
      this.player.journal.decide(
        `${success ? "Play proved by" : "Not enough from"}: ${heuristic.name}`,
        reasoning,
        confidence,
      );
    }
  }

  private tryAll(name: string, gestures: Gesture[]): Promise<void> {
    return this.run(heuristicFromControls(name, []), gestures);
  }

  /** A button that has led to another screen once, and is here again, only leads in a circle. */
  private async tryButtons(withMenus = false): Promise<void> {
    const screen = await this.player.sight.read();
    const clicks = targetClicks(screen, withMenus).filter((gesture) => !this.player.hasAdvanced(gesture));
    await this.tryAll("on-screen buttons", [...typedLines(screen), ...clicks]);
  }

  private async tryKnownControls(): Promise<void> {
    const { inputSchema, remembered } = this.knowledge;
    const named = new Set(this.player.screen.texts.flatMap(({ text }) => namedKeys(text)));
    const instructed = [...named].map((input) => ({ kind: "key" as const, input }));
    await this.round([
      () => this.run(heuristicFromControls("declared controls", inputSchema?.controls ?? [], true)),
      () => this.run(heuristicFromControls("remembered controls", [], true), remembered),
      async () => this.cameBack && this.run(ONE_BUTTON),
      () => this.run(heuristicFromControls("page's instructions", instructed)),
    ]);
  }

  private async bringIntoView(): Promise<void> {
    const { player } = this;
    const { scrollToSurface } = await player.sight.read();
    if (!scrollToSurface || this.scrolls++ >= 3) return;
    await player.pass(scrollTo(scrollToSurface));
    player.journal.action("Scroll to the game", "Much of it was out of view", "Done");
  }

  private async sitOutLoader(): Promise<void> {
    const { player } = this;
    const loaderText = (): string =>
      findCues(player.screen).length > 0
        ? ""
        : player.screen.texts
            .flatMap(({ text, box }) => (box && (saysLoading(text) || /^\d+ ?%$/.test(text)) ? [text] : []))
            .join();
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
  }

  private async wait(ms: number): Promise<void> {
    const { player } = this;
    player.journal.doing(`Letting ${ms / 1000} seconds of game time pass`, "thinking");
    const before = await player.sight.picture();
    await player.wait(framesIn(ms));
    const after = await player.sight.picture();
    if (difference(before, after).size > 0) player.sight.forgetScene();
    if (this.idleScenes >= MAX_IDLE_SCENES || !isNewScene(before, after, player.surface)) return;
    this.idleScenes++;
    player.journal.addFrame(after, "After a wait");
  }

  private async followRecognisedCues(...meanings: Cue["meaning"][]): Promise<void> {
    const { sight } = this.player;
    if (sight.hasRecognised) return;
    await sight.recognise();
    await this.followCues(...(meanings.length > 0 ? meanings : (["start", "restart", "onward"] as const)));
  }

  /** A cue that stayed after it was followed may be part of play, so it waits until controls have been tried. */
  private meaningOf({ id, meaning, overlays }: Cue): Cue["meaning"] | null {
    const { route, playing } = this.player;
    if (!route.lingering.includes(id)) return overlays && meaning === "onward" ? "start" : meaning;
    // A restart button that is always there helps only once a game has been played to its end.
    return meaning !== "restart" ? "onward" : playing ? meaning : null;
  }

  private async followCues(...meanings: Cue["meaning"][]): Promise<void> {
    const { player } = this;
    for (const cue of findCues(await player.sight.read())) {
      const uses = this.cueUses.get(cue.id) ?? 0;
      const meaning = this.meaningOf(cue);
      if (!meaning || !meanings.includes(meaning) || uses >= MAX_CUE_USES) continue;
      if (!(await this.follow(cue))) {
        player.deadCues.add(cue.id);
        continue;
      }
      this.cueUses.set(cue.id, uses + 1);
      this.cameBack = meaning === "restart" || (meaning === "start" && uses > 0);
      if (findCues(player.screen).some(({ id }) => id === cue.id)) player.route.lingering.push(cue.id);
      return;
    }
  }

  private async follow(cue: Cue): Promise<boolean> {
    const keyboardFirst = Number(this.keysFirst);
    for (const gesture of cue.gestures.toSorted(
      (a, b) => keyboardFirst * (Number(b.kind === "key") - Number(a.kind === "key")),
    )) {
      const outcome = await this.player.attempt(gesture, `The screen says "${cue.text}"`, {
        cue,
        watch: "long",
      });
      if (outcome === "advanced") return true;
    }
    return false;
  }

  /** Shapes that look like buttons, those with a hand cursor first. */
  private async clickRegions(): Promise<void> {
    const { player } = this;
    if (!player.screen.listens.presses) return;
    const clicks = buttonLikeRegions(await player.sight.picture(), player.surface)
      .map((region) => click(centerOf(region)))
      .filter((gesture) => player.isWorthMaking(gesture));
    const withHand: Gesture[] = [];
    for (const gesture of player.screen.listens.moves && !player.touch ? clicks.slice(0, 6) : []) {
      await player.pass(gesture.aim ?? idle(0));
      if ((await player.prober.page.tab.callAll("showsHand")).includes(true)) withHand.push(gesture);
    }
    await this.round([
      () => this.tryAll("places with a hand cursor", withHand),
      () =>
        this.sweep(
          "button-like shapes",
          clicks.filter((gesture) => !withHand.includes(gesture)),
        ),
    ]);
  }

  /** Tries many gestures in bursts, and takes a burst apart only if it had an effect. */
  private async sweep(name: string, all: Gesture[], once = true): Promise<void> {
    const { player } = this;
    const gestures = all.filter(
      (gesture) => player.isWorthMaking(gesture) && !(once && this.swept.has(controlId(gesture))),
    );
    for (let start = 0; start < gestures.length; start += BURST_SIZE) {
      const group = gestures.slice(start, start + BURST_SIZE);
      const whole = burst(group, `Try ${name}`);
      player.journal.doing(whole.label);
      const before = this.progress;
      if (player.prober.method === "statistical" && !once) await this.tryAll(name, group);
      else if (player.prober.method === "statistical")
        await player.attempt(whole, "Nothing likelier worked", { watch: "glance", entryOnly: true });
      else if (await player.trial(whole, "normal")) {
        await player.prober.undo();
        await this.takeApart(name, group, whole);
      } else
        player.journal.action(`${whole.label} (${group.length})`, "Nothing likelier worked", "No effect");
      if (this.progress > before) return;
    }
  }

  private async takeApart(name: string, group: Gesture[], whole: Gesture): Promise<void> {
    const { player } = this;
    const outcomes: Outcome[] = [];
    for (const gesture of group) {
      const outcome = await player.attempt(gesture, `One of the ${name} had an effect`);
      outcomes.push(outcome);
      if (outcome === "none" || outcome === "skipped") continue;
      this.swept.add(controlId(gesture));
      if (outcome === "control") await this.tryAll(name, [gesture]);
      if (outcome !== "ignored") return;
    }
    // The effect needs several of them in a row, or a quicker hand.
    if (!outcomes.includes("ignored")) await player.attempt(whole, "No single one of them did it");
    for (const gesture of group) this.swept.add(controlId(gesture));
  }

  /** Long presses, and the keys that other steps leave alone because they tend to pause or quit. */
  private async tryLastResorts(): Promise<void> {
    const { player } = this;
    const press = click(centerOf(player.surface));
    const hold: Gesture = {
      ...press,
      ...concat(
        { inputs: press.inputs.slice(0, 1), frames: 70 },
        { inputs: press.inputs.slice(1), frames: press.frames },
      ),
      label: "Hold the pointer down",
    };
    const entries = (player.playing ? ["KeyR"] : ["Escape", "KeyP", "KeyR"]).map(
      (key): Step =>
        async () => {
          const gesture = pressKey(key, 5);
          if (this.swept.has(controlId(gesture))) return;
          const outcome = await player.attempt(gesture, "Nothing else worked", {
            entryOnly: true,
            mayPause: key !== "KeyR",
          });
          if (outcome === "advanced") this.swept.add(controlId(gesture));
        },
    );
    await this.round([
      () => this.tryAll("long presses", [pressKey("Space", 70), pressKey("ArrowUp", 70), hold]),
      ...entries,
    ]);
  }
}
