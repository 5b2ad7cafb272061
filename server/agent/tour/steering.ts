import {
  concat,
  distinctControls,
  idle,
  isDirection,
  opposite,
  performed,
  type Timeline,
} from "@/core/input/gesture";
import type { Symptom } from "@/core/tour/tour-evidence";
import { wayInAgain } from "./ground";
import { someControls, usualWays } from "./stuck";
import type { Tourist } from "./tourist";

/** Together they outlast a countdown. */
const WAITS_MS = [0, 2000, 4000];

/**
 * The game answers to something at the moment `began`, but not to the keys that steer, as it does at the moment `sound`.
 * They may be dead, or the player may be out of view.
 */
export async function lostSteering(
  tourist: Tourist,
  after: "pause" | "end",
  began: Timeline,
  sound: Timeline,
): Promise<Symptom | null> {
  const { ground, page } = tourist;
  const keys = distinctControls(ground.controls.filter(isDirection).flatMap((key) => [key, opposite(key)]));
  const symptom = { kind: "lost-steering", after } as const;
  if (keys.length === 0 || !page.isVirtual || !tourist.heeds(symptom)) return null;
  tourist.dismiss(symptom);
  await tourist.goTo(began);
  if (await tourist.answers(keys.slice(0, 2))) return null;

  const steersAfter = async (timeline: Timeline): Promise<boolean> => {
    await tourist.goTo(timeline);
    return tourist.answers(keys, WAITS_MS);
  };
  // The game may be waiting to be started, with no word for it.
  const others = [...someControls(tourist).filter((control) => !isDirection(control)), ...usualWays(tourist)];
  const starts = [...distinctControls(others).map(performed), wayInAgain(ground)];
  for (const start of [idle(0), ...starts]) if (await steersAfter(concat(began, start, idle(1)))) return null;
  await tourist.goTo(began);
  await tourist.wait(WAITS_MS[1] ?? 0, true);
  if (tourist.waitsForPlayer || tourist.reading.isPaused || !(await tourist.looksLikePlay())) return null;
  if (!(await steersAfter(sound))) return null;
  tourist.shownBy = concat(began, ...keys.slice(0, 2).map((key) => concat(performed(key), idle(20))));
  return symptom;
}
