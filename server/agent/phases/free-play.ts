import {
  concat,
  type Gesture,
  idle,
  opposite,
  performed,
  pressedPoints,
  type Timeline,
} from "@/core/input/gesture";
import { findCues } from "@/core/screen/cues";
import { isAllowed } from "@/core/screen/off-limits";
import type { Player } from "../trial/player";

const LONGEST_GAP_FRAMES = 16;

interface Move {
  gesture: Gesture;
  timeline: Timeline;
}

function randomMoves(controls: Gesture[], frames: number, random: () => number): Move[] {
  const moves: Move[] = [];
  for (let played = 0; played < frames && controls.length > 0; ) {
    const control = controls[Math.floor(random() * controls.length)] as Gesture;
    const gesture = control.kind !== "key" && random() < 0.5 ? opposite(control) : control;
    const timeline = concat(performed(gesture), idle(4 + Math.floor(random() * LONGEST_GAP_FRAMES)));
    moves.push({ gesture, timeline });
    played += timeline.frames;
  }
  return moves;
}

/** A stretch of play with the controls, in an order that the seed decides. */
export function randomPlay(controls: Gesture[], frames: number, random: () => number): Timeline {
  const moves = randomMoves(controls, frames, random);
  return moves.length > 0 ? concat(...moves.map(({ timeline }) => timeline)) : idle(frames);
}

/** Plays such a stretch. A purchase or an ad may come up at any moment, so the screen is read before each click. */
export async function playFreely(
  player: Player,
  controls: Gesture[],
  frames: number,
  random: () => number,
): Promise<void> {
  if (controls.every((gesture) => pressedPoints(gesture).length === 0))
    return player.pass(randomPlay(controls, frames, random));
  for (const { gesture, timeline } of randomMoves(controls, frames, random))
    await player.pass(isAllowed(gesture, player.screen) ? timeline : idle(timeline.frames));
}

/** Follows a restart prompt, or the title screen that the game went back to. Tells whether it went away. */
export async function restartIfOver(player: Player): Promise<boolean> {
  const cue = findCues(player.screen).find(
    ({ id, meaning, blocks }) =>
      (meaning === "restart" || blocks) &&
      !player.map.route.lingering.includes(id) &&
      !player.map.here.deadCues.has(id),
  );
  if (!cue) return false;
  for (const gesture of cue.gestures.filter((candidate) => player.isWorthMaking(candidate, cue))) {
    await player.pass(concat(performed(gesture), idle(45)));
    const restarted = !findCues(player.screen).some(({ id }) => id === cue.id);
    player.journal.action(
      gesture.label,
      `The screen says "${cue.text}"`,
      restarted ? "Restarted" : "Still showing",
    );
    if (restarted) return true;
  }
  player.map.add({ type: "cue", ref: cue.id, result: "dead" });
  return false;
}
