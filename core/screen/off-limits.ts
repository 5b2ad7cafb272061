import { type Gesture, pressedPoints } from "../input/gesture";
import { areaOf, type Box, contains } from "./geometry";
import type { Screen } from "./screen";
import { isPurchase, isSideControl, meaningOfLabel } from "./vocabulary";

/** Ads, purchases, links, and buttons for sound, settings and the like. */
function placesToAvoid({ forbidden, targets, texts }: Screen): Box[] {
  const isAside = (words: string): boolean =>
    words.length < 30 && (isSideControl(words) || isPurchase(words));
  return [
    ...forbidden,
    ...targets
      .filter(({ label, hint, role, box }) => {
        if (meaningOfLabel(label) || areaOf(box) > 60_000) return false;
        return role === "link" || isAside(label) || (label.length < 3 && isSideControl(hint));
      })
      .map(({ box }) => box),
    ...texts.flatMap(({ text, box, source }) => (box && source !== "dom" && isAside(text) ? [box] : [])),
  ];
}

/** Ads, links out and purchases, drawn ones included. */
export function placesNeverPressed({ forbidden, texts }: Screen): Box[] {
  const purchases = texts.filter(
    ({ text, source }) => source !== "dom" && text.length < 30 && isPurchase(text),
  );
  return [...forbidden, ...purchases.flatMap(({ box }) => box ?? [])];
}

/** Whether the gesture presses nowhere that it should not. A cue may be anything but forbidden. */
export function isAllowed(gesture: Gesture, screen: Screen, isCue = false): boolean {
  const points = pressedPoints(gesture);
  const boxes = points.length === 0 ? [] : isCue ? screen.forbidden : placesToAvoid(screen);
  return !points.some((point) => boxes.some((box) => contains(box, point)));
}
