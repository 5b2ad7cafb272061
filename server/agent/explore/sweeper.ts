import { burst, click, controlId, type Gesture, idle, pressKey } from "@/core/input/gesture";
import type { Outcome } from "@/core/map/trial-log";
import { centerOf } from "@/core/screen/geometry";
import { saysGameOver } from "@/core/screen/vocabulary";
import type { Player } from "../trial/player";
import { buttonLikeRegions } from "../vision/regions";
import { gridClicks, shapeDrags } from "./candidates";
import { tryGestures } from "./try-heuristic";

export const BURST_SIZE = 12;
const MAX_HOVERS = 6;
const MAX_STEPS = 3;
/** No button that a finger can hit lies between these clicks, on a canvas as large as the window. */
const FINE_GRID = { step: 24, maxSide: 43 };
const JUST_HEARD_FRAMES = 300;

/** Tries many unlikely gestures cheaply, when nothing on the screen says what to do. */
export class Sweeper {
  /** Gestures that have had their effect, and are left out from then on. */
  private readonly spent = new Map<string, Gesture>();

  constructor(private readonly player: Player) {}

  get spentGestures(): Gesture[] {
    return [...this.spent.values()];
  }

  /** Tries the gestures in bursts, and takes a burst apart only if it had an effect. */
  async sweep(name: string, all: Gesture[], once = true): Promise<void> {
    const { player } = this;
    const gestures = all.filter(
      (gesture) => player.isWorthMaking(gesture) && !(once && this.spent.has(controlId(gesture))),
    );
    const { effects } = player.map.counts;
    for (
      let start = 0;
      start < gestures.length && player.map.counts.effects === effects;
      start += BURST_SIZE
    ) {
      const group = gestures.slice(start, start + BURST_SIZE);
      const whole = burst(group, `Try ${name}`);
      player.journal.doing(whole.label);
      if (player.prober.method === "statistical" && !once) await tryGestures(player, name, group);
      else if (player.prober.method === "statistical")
        await player.attempt(whole, "Nothing likelier worked", { watch: "glance", entryOnly: true });
      else if (await player.sound(whole)) {
        await player.prober.undo();
        await this.takeApart(name, group, whole);
      } else
        player.journal.action(`${whole.label} (${group.length})`, "Nothing likelier worked", "No effect");
    }
  }

  private async takeApart(name: string, group: Gesture[], whole: Gesture): Promise<void> {
    const { player } = this;
    const outcomes: Outcome[] = [];
    for (const gesture of group) {
      const outcome = await player.attempt(gesture, `One of the ${name} had an effect`);
      outcomes.push(outcome);
      if (outcome === "none" || outcome === "skipped") continue;
      // The map knows where a step led, and on another screen the same gesture is another step.
      if (outcome !== "advanced" || player.playing || player.map.timesAdvanced(gesture) >= MAX_STEPS)
        this.spent.set(controlId(gesture), gesture);
      if (outcome === "control") await tryGestures(player, name, [gesture]);
      if (outcome !== "ignored") return;
    }
    // The effect needs several of them in a row, or a quicker hand.
    if (!outcomes.includes("ignored")) await player.attempt(whole, "No single one of them did it");
    for (const gesture of group) this.spent.set(controlId(gesture), gesture);
  }

  /** Shapes that look like buttons, those with a hand cursor first. */
  async clickRegions(): Promise<void> {
    const { player } = this;
    if (!player.screen.listens.presses) return;
    const clicks = buttonLikeRegions(await player.sight.picture(), player.surface)
      .map((region) => click(centerOf(region)))
      .filter((gesture) => player.isWorthMaking(gesture));
    const withHand: Gesture[] = [];
    for (const gesture of player.screen.listens.moves && !player.touch ? clicks.slice(0, MAX_HOVERS) : []) {
      await player.pass(gesture.aim ?? idle(0));
      if ((await player.prober.page.tab.callAll("showsHand")).includes(true)) withHand.push(gesture);
    }
    const { effects } = player.map.counts;
    await tryGestures(player, "places with a hand cursor", withHand);
    player.rethrow();
    if (player.map.counts.effects > effects) return;
    const others = clicks
      .filter((gesture) => !withHand.includes(gesture))
      .sort((a, b) => player.map.timesAdvanced(a) - player.map.timesAdvanced(b));
    await this.sweep("button-like shapes", others);
  }

  /**
   * A game that has played, and whose code still hears presses, may be at an ending that is drawn as a
   * picture. It is not called deaf before every spot of it has been clicked.
   */
  async clickEverywhere(): Promise<void> {
    const { map, prober, screen } = this.player;
    if (!map.inDoubt || prober.method !== "twin" || screen.surfaceKind !== "canvas") return;
    if (screen.texts.some(({ text }) => saysGameOver(text))) return;
    const { pressHeardAgo } = await prober.page.tab.pulse();
    if (pressHeardAgo === null || pressHeardAgo > JUST_HEARD_FRAMES) return;
    await this.sweep("clicks on every spot", gridClicks(screen, FINE_GRID.step, FINE_GRID.maxSide));
  }

  /** Drags that begin on what is drawn. */
  async dragShapes(): Promise<void> {
    const { player } = this;
    const { listens, surfaceKind } = player.screen;
    if (!listens.presses || !listens.moves || surfaceKind !== "canvas") return;
    const shapes = buttonLikeRegions(await player.sight.picture(), player.surface);
    await this.sweep("drags of shapes", shapeDrags(shapes, player.screen));
  }

  /** The keys that other steps leave alone because they tend to pause or quit. */
  async tryRiskyKeys(): Promise<void> {
    const { player } = this;
    for (const key of player.playing ? ["KeyR"] : ["Escape", "KeyP", "KeyR"]) {
      const gesture = pressKey(key, 5);
      if (this.spent.has(controlId(gesture))) continue;
      const options = { entryOnly: true, mayPause: key !== "KeyR" };
      if ((await player.attempt(gesture, "Nothing else worked", options)) !== "advanced") continue;
      this.spent.set(controlId(gesture), gesture);
      return;
    }
  }
}
