import type { SituationResults } from "@/core/checks/situations";
import { click, drag, type Gesture, holdStick, idle } from "@/core/input/gesture";
import { centerOf, distance, type Point, pointIn } from "@/core/screen/geometry";
import { isAllowed } from "@/core/screen/off-limits";
import type { Screen } from "@/core/screen/screen";
import type { Run } from "../../run";
import { MIN_EFFECT_PIXELS } from "../../trial/prober";
import { difference, pixelsIn } from "../../vision/difference";
import { compareIn, type Plain } from "./compare";
import { controlMoments, type Known } from "./moments";
import { type Moment, type Seen, Stand } from "./stand";

/** Where thumbs rest: this far in from a lower corner, or on the page's own control within reach of there. */
const THUMB = { inset: 70, reach: 90, push: 40 };

function thumbAt({ surface, targets }: Screen, side: "left" | "right"): Point {
  const corner = pointIn(surface, side === "left" ? 0 : 1, 1);
  const rest = { x: corner.x + (side === "left" ? THUMB.inset : -THUMB.inset), y: corner.y - THUMB.inset };
  const near = targets.map(({ box }) => centerOf(box)).filter((point) => distance(point, rest) < THUMB.reach);
  return near.toSorted((a, b) => distance(a, rest) - distance(b, rest))[0] ?? rest;
}

/** Looks for a stick under the left thumb and a button under the right, and tries the button with the stick held. */
export async function probeTwoFingers(run: Run, known: Known): Promise<SituationResults | undefined> {
  const [first] = controlMoments(known);
  if (!first) return undefined;
  const pushed = (screen: Screen, way: number): [Point, Point] => {
    const from = thumbAt(screen, "left");
    return [from, { x: from.x + way * THUMB.push, y: from.y }];
  };
  const found = await Stand.lend(
    run,
    { name: "" },
    async (stand): Promise<[Plain, [Point, Point]] | null> => {
      const nothing = { ...first.gesture, ...idle(1), aim: undefined };
      const see = (make: (screen: Screen) => Gesture): Promise<Seen> =>
        stand.see(first, (screen) => (isAllowed(make(screen), screen) ? make(screen) : nothing));
      const button = await see((screen) => click(thumbAt(screen, "right")));
      // Where a tap anywhere plays, one finger is all that the game needs.
      if (!button.effect || (await see(({ surface }) => click(pointIn(surface, 0.5, 0.4)))).effect)
        return null;
      const [left, right] = [
        await see((screen) => drag(...pushed(screen, -1))),
        await see((screen) => drag(...pushed(screen, 1))),
      ];
      const ends = [left, right].map(({ effect }) => effect?.ending);
      if (!ends[0] || !ends[1] || pixelsIn(difference(ends[0], ends[1])) < MIN_EFFECT_PIXELS) return null;
      const moment: Moment = { gesture: button.effect.gesture, after: first.after, isNeeded: false };
      return [{ moment, picture: button.picture }, pushed(button.screen, 1)];
    },
  );
  if (!found) return undefined;
  const [plain, stick] = found;
  return compareIn(
    run,
    { name: "With a thumb on the stick", enter: (page) => page.playInFull(holdStick(...stick)) },
    [plain],
  );
}
