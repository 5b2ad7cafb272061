import { concat, type Gesture, idle, opposite, performed, type Timeline } from "@/core/input/gesture";
import { findCues } from "../../../core/screen/cues";
import type { Player } from "../trial/player";

const LONGEST_GAP_FRAMES = 16;

/** A stretch of play with the controls, in an order that the seed decides. */
export function randomPlay(controls: Gesture[], frames: number, random: () => number): Timeline {
  let timeline = idle(0);
  while (timeline.frames < frames) {
    const control = controls[Math.floor(random() * controls.length)];
    if (!control) return idle(frames);
    const gesture = control.kind !== "key" && random() < 0.5 ? opposite(control) : control;
    timeline = concat(timeline, performed(gesture), idle(4 + Math.floor(random() * LONGEST_GAP_FRAMES)));
  }
  return timeline;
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
