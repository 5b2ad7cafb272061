import {
  click,
  drag,
  type Gesture,
  holdPointer,
  movePointer,
  pressKey,
  pressTogether,
  turnWheel,
  typeLine,
} from "@/core/input/gesture";
import { type Box, centerOf, distance, nearCenterOf, type Point, pointIn } from "@/core/screen/geometry";
import { isAllowed } from "@/core/screen/off-limits";
import type { Screen, ScreenTarget } from "@/core/screen/screen";
import { asksForName, isForMessages, meaningOfLabel } from "@/core/screen/vocabulary";

const MAX_TARGETS = 14;
const MAX_PIECES = 24;
const MAX_THROWS = 4;
const PULL = 70;
const GRID_STEP = 56;
const MAX_GRID_SIDE = 13;
/** P, M, F and R are left out: by custom they pause, mute, go full screen and restart. */
const OTHER_KEYS = [
  ..."WASCVNEQJKLIBGHOTUY".split("").map((letter) => `Key${letter}`),
  ..."1230".split("").map((digit) => `Digit${digit}`),
  "Shift",
  "Control",
];
const KEY_PAIRS = [
  ["KeyZ", "KeyX"],
  ["ArrowUp", "ArrowRight"],
  ["ArrowLeft", "ArrowRight"],
  ["Space", "ArrowRight"],
  ["Shift", "ArrowRight"],
  ["KeyW", "KeyD"],
];
const NAME = "robin";
const WORDS = ["look", "help", "start", "1"];

function nearestFirst<Item>(items: Item[], place: (item: Item) => Point, surface: Box): Item[] {
  const center = centerOf(surface);
  return items.toSorted((a, b) => distance(place(a), center) - distance(place(b), center));
}

/** Clicks on the page's own buttons. A label with a number in it will change, so it names nothing. */
export function targetClicks(
  screen: Screen,
  withMenus: boolean,
  part: "likeliest" | "the rest" = "likeliest",
): Gesture[] {
  const buttons = screen.targets.filter(
    ({ role, label, hint }) =>
      role === "button" && !meaningOfLabel(label) && (withMenus || !/menu|nav|footer/.test(hint)),
  );
  const isStyled = ({ hint }: ScreenTarget): number => Number(/button|btn|cell|tile|card/.test(hint));
  return nearestFirst(buttons, ({ box }) => centerOf(box), screen.surface)
    .sort((a, b) => isStyled(b) - isStyled(a))
    .map(({ box, label }) => click(centerOf(box), /^\D{2,30}$/.test(label) ? label : undefined))
    .filter((gesture) => isAllowed(gesture, screen))
    .slice(...(part === "likeliest" ? [0, MAX_TARGETS] : [MAX_TARGETS]));
}

/** Words for a text game or a name prompt. Nothing is typed into a page that asks for a password. */
export function typedLines({ targets, hasPasswordField }: Screen): Gesture[] {
  const field = targets.find((target) => target.role === "field" && !isForMessages(target));
  return field && !hasPasswordField ? WORDS.map((word) => typeLine(word, centerOf(field.box))) : [];
}

/** A name for a screen that asks for one or waits for text, and has no field but what it draws. */
export function typedNames({ texts, targets, isTyping }: Screen): Gesture[] {
  const isAsked = isTyping || texts.some(({ text, box }) => box && asksForName(text));
  return isAsked && !targets.some(({ role }) => role === "field") ? [typeLine(NAME)] : [];
}

/** Some games move only while two keys are down. */
export function chords(): Gesture[] {
  return KEY_PAIRS.map((keys) => pressTogether(keys));
}

/** What the heuristics try, for trying again after a wait. */
export function usualInputs({ surface }: Screen): Gesture[] {
  const keys = ["ArrowRight", "ArrowLeft", "Space", "ArrowUp", "ArrowDown", "Enter", "KeyD", "KeyZ", "KeyX"];
  return [
    ...keys.slice(0, 3).map((key) => pressKey(key)),
    click(nearCenterOf(surface)),
    ...keys.slice(3).map((key) => pressKey(key)),
  ];
}

export function mouseMove({ surface }: Screen): Gesture {
  return movePointer(pointIn(surface, 0.35, 0.65), pointIn(surface, 0.42, 0.68));
}

export function wheelTurns({ surface }: Screen): Gesture[] {
  return (["down", "up"] as const).map((way) => turnWheel(nearCenterOf(surface), way));
}

/** From each shape toward the middle of the game and away from it, as a piece is placed or a ball is pulled back. */
export function shapeDrags(shapes: Box[], screen: Screen): Gesture[] {
  const { surface } = screen;
  const middle = nearCenterOf(surface);
  const within = (value: number, start: number, length: number): number =>
    Math.round(Math.min(start + length - 2, Math.max(start + 2, value)));
  return shapes
    .flatMap((shape) => {
      const from = centerOf(shape);
      const share = PULL / Math.max(1, distance(from, middle));
      const back = {
        x: within(from.x + (from.x - middle.x) * share, surface.x, surface.width),
        y: within(from.y + (from.y - middle.y) * share, surface.y, surface.height),
      };
      return [drag(from, middle), drag(from, back)];
    })
    .filter((gesture) => isAllowed(gesture, screen));
}

export function otherKeys(): Gesture[] {
  return OTHER_KEYS.map((key) => pressKey(key, 5));
}

export function everyKey(): Gesture[] {
  const characters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`);
  const digits = [..."1234567890"].map((digit) => `Digit${digit}`);
  return [...characters, ...digits, "Shift", "Control", "Enter", "Backspace", "Escape"].map((key) =>
    pressKey(key, 3),
  );
}

export function longPresses({ surface }: Screen): Gesture[] {
  const frames = 70;
  return [pressKey("Space", frames), pressKey("ArrowUp", frames), holdPointer(nearCenterOf(surface), frames)];
}

export function gridClicks(screen: Screen, step = GRID_STEP, maxSide = MAX_GRID_SIDE): Gesture[] {
  const { surface } = screen;
  const count = (length: number): number => Math.min(maxSide, Math.max(3, Math.round(length / step))) | 1;
  const [columns, rows] = [count(surface.width), count(surface.height)];
  const cell = { width: surface.width / columns, height: surface.height / rows };
  const points = Array.from({ length: columns * rows }, (_, index) =>
    nearCenterOf({
      ...pointIn(surface, (index % columns) / columns, Math.floor(index / columns) / rows),
      ...cell,
    }),
  );
  return nearestFirst(points, (point) => point, surface)
    .map((point) => click(point))
    .filter((gesture) => isAllowed(gesture, screen));
}

/** Each piece that the page lets be dragged, onto the places beside it. */
export function neighbourDrags(screen: Screen): Gesture[] {
  const pieces = screen.targets.filter(({ draggable }) => draggable).map(({ box }) => box);
  return nearestFirst(pieces, centerOf, screen.surface)
    .slice(0, MAX_PIECES)
    .flatMap((box) =>
      [pointIn(box, 1.5, 0.5), pointIn(box, 0.5, 1.5), pointIn(box, -0.5, 0.5), pointIn(box, 0.5, -0.5)].map(
        (to) => drag(centerOf(box), to),
      ),
    )
    .filter((gesture) => isAllowed(gesture, screen));
}

/** From each of the lowest shapes toward the top of the game, as a ball is thrown. */
export function throwsFrom(shapes: Box[], screen: Screen): Gesture[] {
  return shapes
    .toSorted((a, b) => b.y + b.height - a.y - a.height)
    .slice(0, MAX_THROWS)
    .map((shape) => drag(centerOf(shape), pointIn(screen.surface, 0.5, 0.4)))
    .filter((gesture) => isAllowed(gesture, screen));
}

/** Swipes in each direction, and pulls from where pieces and slingshots tend to be. */
export function wideDrags(screen: Screen): Gesture[] {
  const paths = [
    [0.49, 0.5, 0.8, 0.5],
    [0.5, 0.51, 0.5, 0.2],
    [0.51, 0.5, 0.2, 0.5],
    [0.5, 0.4, 0.5, 0.8],
    [0.5, 0.85, 0.5, 0.45],
    [0.2, 0.7, 0.08, 0.8],
    [0.25, 0.85, 0.45, 0.45],
    [0.35, 0.35, 0.47, 0.35],
  ] as const;
  return paths
    .map(([x1, y1, x2, y2]) => drag(pointIn(screen.surface, x1, y1), pointIn(screen.surface, x2, y2)))
    .filter((gesture) => isAllowed(gesture, screen));
}
