import { click, type Gesture, isDirection, pressKey } from "@/core/input/gesture";
import { centerOf, nearCenterOf } from "@/core/screen/geometry";
import type { Sign, Symptom } from "@/core/tour/tour-evidence";
import { targetClicks } from "../explore/candidates";
import { buttonLikeRegions } from "../vision/regions";
import type { Tourist } from "./tourist";

type Stuck = Extract<Symptom, { kind: "stuck" }>;

/** A countdown, a scene between levels and an ad's break all end within these. */
const PATIENT_WAITS_MS = [0, 3000, 12_000];
const MAX_CONTROLS = 4;
const MAX_BUTTONS = 6;

/** Those that steer come first, so that one test shows both that the game answers and that it can be steered. */
export function someControls(tourist: Tourist): Gesture[] {
  return tourist.ground.controls
    .filter((gesture) => tourist.mayMake(gesture))
    .slice(0, MAX_CONTROLS)
    .sort((a, b) => Number(isDirection(b)) - Number(isDirection(a)));
}

/** What a player tries on a screen that says nothing of how to go on. */
export function usualWays(tourist: Tourist): Gesture[] {
  const ways = [pressKey("Space", 6), pressKey("Enter", 6), click(nearCenterOf(tourist.screen.surface))];
  return ways.filter((gesture) => tourist.mayMake(gesture));
}

async function buttons(tourist: Tourist): Promise<Gesture[]> {
  const { screen, page } = tourist;
  const shapes =
    screen.surfaceKind === "canvas" ? buttonLikeRegions(await page.picture(), screen.surface) : [];
  return [targetClicks(screen, true), shapes.map((box) => click(centerOf(box)))].flatMap((clicks) =>
    clicks.filter((gesture) => tourist.mayMake(gesture)).slice(0, MAX_BUTTONS),
  );
}

/** An error that is looked for and has been thrown, as a sign. */
export function errorSign(tourist: Tourist, after: Stuck["after"]): Sign | undefined {
  return tourist.errors
    .map((text): Sign => ({ kind: "error", text }))
    .find((sign) => tourist.heeds({ kind: "stuck", after, sign }));
}

/** The symptom, if nothing that a player would try changes the game. A paused game is tried with its controls alone. */
export async function stuckWith(
  tourist: Tourist,
  after: Stuck["after"],
  sign: Sign,
  offered: Gesture[] = [],
): Promise<Stuck | null> {
  const symptom = { kind: "stuck", after, sign } as const;
  const { tab } = tourist.page;
  // A game that waits for a write which we withheld is not at fault.
  if (!tourist.heeds(symptom) || tab.line.awaited(await tab.pulse())) return null;
  if (tourist.isHasty && sign.kind !== "looks-like-play") return symptom;
  const controls = someControls(tourist);
  if (controls.length === 0 || (await tourist.answers(controls))) return null;
  if (tourist.isHasty) return symptom;
  if (!tourist.page.isVirtual)
    return (await tourist.answers([...offered, ...usualWays(tourist)], [3000])) ? null : symptom;
  const others = after === "pause" ? [] : [...offered, ...usualWays(tourist), ...(await buttons(tourist))];
  return (await tourist.answers([...controls, ...others], PATIENT_WAITS_MS)) ? null : symptom;
}
