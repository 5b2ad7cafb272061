import { burst, type Gesture, pressKey } from "@/core/input/gesture";
import { isEnough, isPlayLike } from "@/core/map/ledger";
import { isPassed, isSidePlace, type Place, sinceLastInput } from "@/core/map/places";
import { findCues } from "@/core/screen/cues";
import { centerOf, contains } from "@/core/screen/geometry";
import { isWordless } from "@/core/screen/screen";
import type { Player } from "../trial/player";
import { targetClicks } from "./candidates";
import { type Knowledge, Means } from "./means";
import { POLICIES, type Policy, PROMPT_PLAY, TIER } from "./policies";
import { returnFromQuit } from "./quit";

/** Each is a reload. A search that needs more is going round in circles. */
const MAX_RETURNS = 10;
const CHOOSING_KEYS = ["Enter", "Space", "KeyZ"];

interface Choice {
  place: Place;
  policy: Policy;
}

/**
 * The one loop that looks for play: choose a place on the map, return to it if need be, let a policy
 * try something there, and see what is new.
 */
export class Explorer {
  /** Everything was tried on the last screen, and nothing had an effect. */
  exhausted = false;
  private readonly means: Means;
  /** The policies that have found nothing at each place, since anything last happened there. */
  private readonly spent = new Map<Place, Set<Policy>>();
  /** Places at which the game had quit. */
  private readonly closed = new Set<Place>();
  private readonly searchedForButtons = new Set<Place>();
  private readonly replayed = new Set<Place>();
  /** A policy that has just found a click or a drag that works is the likeliest to find the next. */
  private fruitful: Choice | null = null;
  private returns = 0;

  constructor(
    private readonly player: Player,
    knowledge: Knowledge,
  ) {
    this.means = new Means(player, knowledge);
  }

  /** Tells whether play was proved. `knownWay` tries only cues and known controls. */
  async findPlay(knownWay = false): Promise<boolean> {
    const { player } = this;
    this.exhausted = false;
    const isDone = async (): Promise<boolean> => (knownWay ? isEnough(player.proof()) : this.isInPlay());
    if (await this.explore(knownWay ? TIER.told : TIER.blind, isDone)) return true;
    this.exhausted = !knownWay && (await this.leftNothingUntried());
    return false;
  }

  /** Tells whether anything at all has an effect, in a game whose controls have stopped working. */
  async findResponse(): Promise<boolean> {
    const { map } = this.player;
    map.add({ type: "doubt" });
    this.spent.clear();
    this.fruitful = null;
    this.exhausted = !(await this.explore(TIER.blind, async () => !map.inDoubt));
    return !this.exhausted;
  }

  private async explore(lastTier: number, isDone: () => Promise<boolean>): Promise<boolean> {
    const { player, means } = this;
    const { map } = player;
    const progress = (): number => map.counts.effects + map.places.length + means.serverAnswers;
    for (let choice = this.choose(lastTier); choice; choice = this.choose(lastTier)) {
      const { place, policy } = choice;
      if ((place !== map.here || policy.tier === TIER.blind) && (await this.leaveQuitGame())) continue;
      if (place !== map.here) await this.returnTo(place);
      const before = progress();
      await policy.act(means);
      player.rethrow();
      if (policy === PROMPT_PLAY) for (const each of sinceLastInput(place)) this.replayed.add(each);
      const isFruitful =
        progress() > before && policy.tier >= TIER.seen && !policy.waits && policy !== PROMPT_PLAY;
      const wasExtraTurn = choice === this.fruitful;
      this.fruitful =
        isFruitful && /click|drag/.test(map.ledger.counted().at(-1)?.gesture.kind ?? "") ? choice : null;
      if (progress() === before) {
        if (!wasExtraTurn) this.noteSpent(choice);
      } else if (await isDone()) return true;
      // The screen may be another now, though it looks the same.
      else this.spent.delete(map.here);
    }
    return false;
  }

  private noteSpent({ place, policy }: Choice): void {
    const spent = [...(this.spent.get(place) ?? [])].filter(({ repeats }) => !(policy.waits && repeats));
    this.spent.set(place, new Set([...spent, policy]));
  }

  private get canReturn(): boolean {
    const { prober, map } = this.player;
    return prober.method === "twin" && !map.proved && !map.inDoubt && this.returns < MAX_RETURNS;
  }

  private nextAt(place: Place, lastTier: number): Choice | undefined {
    const policy = POLICIES.find((each) => each.tier <= lastTier && !this.spent.get(place)?.has(each));
    return policy && { place, policy };
  }

  /**
   * What is cheap comes first, here and then wherever a guess led away from a screen that had more to
   * try. Blind search is for screens from which nothing has led anywhere.
   */
  private choose(lastTier: number): Choice | undefined {
    const { here, places } = this.player.map;
    if (this.fruitful?.place === here) return this.fruitful;
    if (!this.canReturn || lastTier < TIER.blind) return this.nextAt(here, lastTier);
    const mayReplay = !this.replayed.has(here) &&
      this.means.mayHaveEnded && { place: here, policy: PROMPT_PLAY };
    const likely = this.nextAt(here, TIER.usual);
    if (likely) return likely;
    if (mayReplay && this.means.hasEnded) return mayReplay;

    const ahead = places.filter((place) => !this.closed.has(place) && !isSidePlace(place));
    const open = places
      .filter((place) => place !== here && !this.closed.has(place) && !isPassed(place, ahead))
      .reverse();
    const ends = [here, ...open].filter(
      (place) => ahead.includes(place) && !ahead.some(({ parent }) => parent === place),
    );
    const firstOf = (among: Place[], tier: number): Choice | undefined =>
      among.map((place) => this.nextAt(place, tier)).find(Boolean);
    return (
      firstOf([here, ...open], TIER.seen) ??
      firstOf(ends, TIER.blind) ??
      this.nextAt(here, TIER.blind) ??
      (mayReplay || undefined)
    );
  }

  private async returnTo(place: Place): Promise<void> {
    const { player } = this;
    const way = place.moves.map(({ gesture }) => gesture.label).join(", then ");
    player.journal.decide(
      "Go back to another screen",
      `There is more to try ${way ? `after: ${way}` : "on the first one"}.`,
    );
    this.returns++;
    await player.returnTo(place);
  }

  /** Nothing may have worked only because our own click quit the game. Tells whether one had. */
  private async leaveQuitGame(): Promise<boolean> {
    const { map } = this.player;
    const left = map.here;
    if (!this.canReturn || !(await returnFromQuit(this.player, this.means.testedStops))) return false;
    this.returns++;
    for (let place: Place | null = left; place && place !== map.here; place = place.parent)
      this.closed.add(place);
    this.spent.delete(map.here);
    return true;
  }

  async isInPlay(): Promise<boolean> {
    return isEnough(this.player.proof()) && !(await this.provesToBeMenu());
  }

  /** A menu answers to input too. Its words give it away, and so does a key or a button that leads on. */
  private async provesToBeMenu(): Promise<boolean> {
    const { player } = this;
    const { map } = player;
    const counted = map.ledger.counted();
    const { here } = map;
    for (const key of CHOOSING_KEYS) {
      if (map.here !== here || !map.ledger.column) break;
      const options = { watch: "long", entryOnly: key === "Enter" } as const;
      await player.attempt(pressKey(key), "Up and down alone may be choosing from a menu", options);
    }
    const mustRead = !counted.some(isPlayLike) || isWordless(player.screen);
    if (map.here === here && mustRead) await this.means.cues.followRecognised("start");
    // Buttons light up under the pointer, and a drawn cursor follows it, in any language.
    const onlyPoints = counted.every((entry) => entry.gesture.kind !== "key" && !isPlayLike(entry));
    if (
      map.here === here &&
      onlyPoints &&
      player.screen.surfaceKind === "canvas" &&
      !this.searchedForButtons.has(here)
    ) {
      this.searchedForButtons.add(here);
      await this.means.sweeper.clickRegions();
      player.rethrow();
    }
    return !isEnough(player.proof());
  }

  /**
   * Gestures that led somewhere earlier are not tried again, and nothing is pressed on an ad. Either
   * may be what the game waits for, so neither leaves a search complete.
   */
  private async leftNothingUntried(): Promise<boolean> {
    const { player } = this;
    const { map, screen } = player;
    if (screen.forbidden.some((box) => contains(box, centerOf(player.surface)))) return false;
    if ([...map.here.exits.values()].some((place) => place !== map.here && !this.closed.has(place)))
      return false;
    const buttons = [...targetClicks(screen, true), ...findCues(screen).flatMap(({ gestures }) => gestures)];
    const passedOver: Gesture[] = [
      ...this.means.sweeper.spentGestures,
      ...buttons.filter((gesture) => map.timesAdvanced(gesture) > 0),
    ].filter((gesture) => player.isWorthMaking(gesture));
    if (passedOver.length === 0 || !player.prober.isSensitive) return true;
    if (!(await player.sound(burst(passedOver, "Try earlier steps again")))) return true;
    await player.prober.undo();
    return false;
  }
}
