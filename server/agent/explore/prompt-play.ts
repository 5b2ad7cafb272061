import { click, controlId, type Gesture, pressKey } from "@/core/input/gesture";
import { isEnough } from "@/core/map/ledger";
import { sinceLastInput } from "@/core/map/places";
import { nearCenterOf } from "@/core/screen/geometry";
import type { Player } from "../trial/player";
import { buttonLikeRegions } from "../vision/regions";
import { otherKeys, throwsFrom, wideDrags } from "./candidates";
import { chase, isChase } from "./chase";
import type { Means } from "./means";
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
      [...player.map.ledger.gestures, ...remembered].map((gesture) => [controlId(gesture), gesture]),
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

async function playOn(means: Means, known: Gesture[]): Promise<void> {
  const { player } = means;
  const { map } = player;
  await means.bringIntoView();
  let moment = player.prober.page.history;
  for (let round = 0; round < MAX_ROUNDS && !isEnough(player.proof()); round++) {
    const { effects } = map.counts;
    for (const step of stepsFor(player, known)) {
      if (player.prober.page.history.frames !== moment.frames) await player.rewind(moment);
      await step();
      player.rethrow();
      if (map.counts.effects > effects) break;
    }
    if (map.counts.effects === effects) return;
    moment = map.lastEffect;
  }
}

/**
 * Goes back to where play may have begun, and loses no game time there: whatever has no effect is
 * taken back before the next thing is tried.
 */
export async function playPromptly(means: Means): Promise<void> {
  const { player } = means;
  const { here, ledger } = player.map;
  const since = sinceLastInput(here);
  const start = since.find(({ hasAnswered }) => hasAnswered) ?? since.at(-1) ?? here;
  player.journal.decide(
    "Try again from the start of play",
    "The game may have been over before its input was tried.",
  );
  await player.detour(async () => {
    await player.returnTo(start);
    await playOn(means, ledger.gestures);
  });
}
