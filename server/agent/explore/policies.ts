import type { Gesture } from "@/core/input/gesture";
import type { Screen } from "@/core/screen/screen";
import {
  chords,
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
import type { Means } from "./means";
import { playPromptly } from "./prompt-play";
import { tryGestures } from "./try-heuristic";

/** What a policy goes by: what we were told, what games usually take, what is drawn, or nothing. */
export const TIER = { told: 0, usual: 1, seen: 2, blind: 3 };

/** A source of things to try at a place. */
export interface Policy {
  tier: number;
  act(means: Means): Promise<unknown>;
  /** It lets game time pass, after which the policies that repeat get another turn. */
  waits?: boolean;
  repeats?: boolean;
}

type Act = Policy["act"];
type Proposal = (screen: Screen) => Gesture[];

function oneByOne(name: string, propose: Proposal): Act {
  return ({ player }) => tryGestures(player, name, propose(player.screen));
}

function inBursts(name: string, propose: Proposal): Act {
  return ({ player, sweeper }) => sweeper.sweep(name, propose(player.screen));
}

function waiting(ms: number): Omit<Policy, "tier"> {
  return { act: (means) => means.wait(ms), waits: true };
}

function repeating(act: Act): Omit<Policy, "tier"> {
  return { act, repeats: true };
}

function tier(tier: number, ...policies: (Act | Omit<Policy, "tier">)[]): Policy[] {
  return policies.map((each) => (typeof each === "function" ? { tier, act: each } : { tier, ...each }));
}

/** Cheapest first. The waits are for a countdown, a logo, and an intro or a pre-roll ad. */
export const POLICIES: Policy[] = [
  ...tier(
    TIER.told,
    (means) => means.bringIntoView(),
    (means) => means.sitOutLoader(),
    repeating(({ cues }) => cues.follow("consent", "start", "restart")),
    (means) => means.giveName(),
    (means) => means.tryKnownControls(),
  ),
  ...tier(
    TIER.usual,
    // Other keys would only be typed into the field.
    oneByOne("typed words", (screen) => (screen.surfaceKind === "dom" ? typedLines(screen) : [])),
    (means) => means.readWordlessScreen(),
    (means) => means.tryHeuristics(),
    repeating(({ cues }) => cues.follow("onward")),
    inBursts("drags of pieces", neighbourDrags),
    repeating((means) => means.tryButtons()),
  ),
  ...tier(
    TIER.seen,
    waiting(3000),
    repeating(({ cues }) => cues.followRecognised()),
    repeating(({ player, sweeper }) => sweeper.sweep("usual inputs", usualInputs(player.screen), false)),
    repeating(oneByOne("mouse moves", (screen) => [mouseMove(screen)])),
    ({ sweeper }) => sweeper.clickRegions(),
    ({ sweeper }) => sweeper.dragShapes(),
    oneByOne("turns of the wheel", wheelTurns),
    inBursts("pairs of keys", chords),
    waiting(8000),
    (means) => means.askServer(),
  ),
  ...tier(
    TIER.blind,
    (means) => means.tryButtons(true),
    inBursts("other keys", otherKeys),
    inBursts("drags", wideDrags),
    inBursts("the page's other buttons", (screen) => targetClicks(screen, true, "the rest")),
    ({ player, sweeper }) =>
      sweeper.sweep("clicks across the game", player.sight.isBlank ? [] : gridClicks(player.screen)),
    ({ sweeper }) => sweeper.clickEverywhere(),
    (means) => means.tryButtonsBelow(),
    waiting(25_000),
    oneByOne("long presses", longPresses),
    ({ sweeper }) => sweeper.tryRiskyKeys(),
    (means) => means.askServer(),
  ),
];

/** For a game that was over before its controls had their turn. */
export const PROMPT_PLAY: Policy = { tier: TIER.seen, act: playPromptly };
