import { click, controlId, type Gesture, pressKey, type Timeline } from "@/core/input/gesture";
import { nearCenterOf } from "@/core/screen/geometry";
import { isEnough } from "../heuristics/executor";
import { buttonLikeRegions } from "../vision/regions";
import { otherKeys, throwsFrom, wideDrags } from "./candidates";
import { chase, isChase } from "./chase";
import type { Player } from "./player";
import { BURST_SIZE, Sweeper } from "./sweeper";

const MAX_ROUNDS = 6;
const MAX_KNOWN = 3;
/** A jump must land before the next one can be made. */
const TRIES_IN_A_ROW = 3;
const TURNS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
const REASON = "The game may be lost by the time that this is usually tried";

type Step = () => Promise<unknown>;

function stepsFor(player: Player, remembered: Gesture[]): Step[] {
  const known = [
    ...new Map(
      [...player.ledger.gestures, ...remembered].map((gesture) => [controlId(gesture), gesture]),
    ).values(),
  ].filter((gesture) => !isChase(gesture));
  const { listens } = player.screen;
  const sweeper = new Sweeper(player);
  const press = async (gesture: Gesture, tries: number): Promise<void> => {
    if ((await player.attempt(gesture, REASON)) === "none" && tries > 1) await press(gesture, tries - 1);
  };
  const drags = async (): Promise<void> => {
    const shapes = buttonLikeRegions(await player.sight.picture(), player.surface);
    const { screen } = player;
    await sweeper.sweep("drags", [...throwsFrom(shapes, screen), ...wideDrags(screen)]);
  };
  const quick = [
    ...(known.some(({ kind }) => kind === "key") ? TURNS : []).map((key) => pressKey(key, 6)),
    pressKey("Space", 6),
    click(nearCenterOf(player.surface)),
  ].filter((gesture) => player.isWorthMaking(gesture));
  const keys = listens.keys ? [otherKeys().slice(0, BURST_SIZE), otherKeys().slice(BURST_SIZE)] : [];
  return [
    ...known.slice(0, MAX_KNOWN).map((gesture) => () => press(gesture, TRIES_IN_A_ROW)),
    ...quick.map((gesture) => () => player.attempt(gesture, REASON, { watch: "glance" })),
    ...(listens.presses ? [() => chase(player), drags] : []),
    ...keys.map((some) => () => sweeper.sweep("other keys", some)),
  ];
}

/**
 * Plays on from the present moment and loses no game time: whatever has no effect is taken back before
 * the next thing is tried. `known` are the gestures that have had an effect before.
 */
export async function playPromptly(player: Player, known: Gesture[]): Promise<void> {
  let here: Timeline = player.prober.page.history;
  for (let round = 0; round < MAX_ROUNDS && !isEnough(player.proof()); round++) {
    const { effects } = player.counts;
    for (const step of stepsFor(player, known)) {
      if (player.prober.page.history.frames !== here.frames) await player.rewind(here);
      await step();
      player.rethrow();
      if (player.counts.effects > effects) break;
    }
    if (player.counts.effects === effects) return;
    here = player.lastEffect;
  }
}
