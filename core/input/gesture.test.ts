import fc from "fast-check";
import { expect, test } from "vitest";
import {
  burst,
  click,
  concat,
  drag,
  idle,
  opposite,
  performed,
  pressedPoints,
  pressKey,
  slice,
  through,
  upTo,
  withoutPresses,
} from "./gesture";

const point = fc.record({ x: fc.nat(500), y: fc.nat(500) });
const gesture = fc.oneof(
  fc.integer({ min: 1, max: 30 }).map((frames) => pressKey("Space", frames)),
  point.map((at) => click(at)),
  fc.tuple(point, point).map(([from, to]) => drag(from, to)),
);

test("a timeline cut anywhere and joined again is the same", () => {
  fc.assert(
    fc.property(fc.array(gesture), fc.nat(), (gestures, cut) => {
      const whole = concat(...gestures.map(performed), idle(1));
      const at = cut % whole.frames;
      expect(concat(slice(whole, 0, at), slice(whole, at, whole.frames))).toEqual(whole);
    }),
    { seed: 1 },
  );
});

test("a timeline's start ends with nothing held, and loses at most the gesture in hand", () => {
  fc.assert(
    fc.property(fc.array(gesture), fc.nat(200), (gestures, frame) => {
      const { inputs, frames } = upTo(concat(...gestures.map(performed), idle(200)), frame);
      const count = (ending) => inputs.filter(({ type }) => type.endsWith(ending)).length;
      expect(count("down")).toBe(count("up"));
      expect(frame - frames).toBeGreaterThanOrEqual(0);
      expect(frame - frames).toBeLessThanOrEqual(30);
    }),
    { seed: 1 },
  );
});

test("a timeline's start can be taken past a frame, with the gesture in hand finished", () => {
  fc.assert(
    fc.property(fc.array(gesture), fc.nat(200), (gestures, frame) => {
      const { inputs, frames } = through(concat(...gestures.map(performed), idle(200)), frame);
      const count = (ending) => inputs.filter(({ type }) => type.endsWith(ending)).length;
      expect(count("down")).toBe(count("up"));
      expect(frames - frame).toBeGreaterThanOrEqual(0);
      expect(frames - frame).toBeLessThanOrEqual(30);
    }),
    { seed: 1 },
  );
});

test("the idle twin follows the pointer for as long, and presses nothing", () => {
  const sweep = burst([click({ x: 1, y: 2 }), drag({ x: 3, y: 4 }, { x: 30, y: 4 })], "Sweep");
  const unpressed = withoutPresses(sweep);
  expect(pressedPoints(sweep)).toEqual([
    { x: 1, y: 2 },
    { x: 3, y: 4 },
  ]);
  expect(unpressed.frames).toBe(sweep.frames);
  expect(unpressed.inputs.map(({ type }) => type)).toEqual(Array(5).fill("pointermove"));
});

test("opposites", () => {
  expect(["ArrowLeft", "KeyS", "Space"].map((key) => opposite(pressKey(key)).input)).toEqual([
    "ArrowRight",
    "KeyW",
    "Space",
  ]);
  expect(opposite(drag({ x: 1, y: 2 }, { x: 30, y: 4 })).input).toBe("30,4 to 1,2");
});
