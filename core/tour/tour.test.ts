import { expect, test } from "vitest";
import { click, concat, drag, idle, performed, pressKey } from "../input/gesture";
import { seededRandom } from "../maths/random";
import { keysFor } from "../screen/vocabulary";
import { CodeShare } from "./code-share";
import { Archive } from "./novelty";
import { describeTimeline, pressesIn, timelineOf } from "./presses";
import { badValueIn, readState } from "./reading";
import { shrink } from "./shrink";

const box = { x: 10, y: 10, width: 80, height: 20 };
const screenOf = (lines, targets = []) => ({
  texts: lines.map((text) => ({ text, box, source: "canvas" })),
  targets,
  surface: { x: 0, y: 0, width: 640, height: 480 },
  surfaceKind: "canvas",
});

test("a timeline reads as a player's steps", () => {
  const start = click({ x: 5, y: 6 }, "Start");
  const timeline = concat(
    performed(start),
    pressKey("ArrowLeft", 24),
    pressKey("KeyX"),
    pressKey("KeyX"),
    idle(240),
    performed(drag({ x: 1, y: 2 }, { x: 31, y: 2 })),
  );
  expect(describeTimeline(timeline, [start])).toEqual([
    'Click "Start"',
    "Hold ArrowLeft 0.4 s",
    "Press X 2 times",
    "Wait 4 s",
    "Drag from 1,2 to 31,2",
  ]);
  const renamed = click({ x: 5, y: 6 }, "Pause");
  expect(describeTimeline(performed(start), [start, renamed])).toEqual(["Click at 5,6"]);
});

test("shrinking keeps just the presses that a fault needs, whole and in order", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const random = seededRandom(seed);
    const noise = () =>
      Array.from({ length: Math.floor(random() * 9) }, () =>
        random() < 0.5 ? pressKey("KeyZ") : performed(click({ x: 3, y: 4 })),
      );
    const whole = concat(...noise(), pressKey("KeyA"), ...noise(), idle(600), pressKey("KeyB"), ...noise());
    expect(timelineOf(pressesIn(whole), whole.frames)).toEqual(whole);
    const shows = async (timeline) => /Press A.*Press B/.test(describeTimeline(timeline).join());
    expect(describeTimeline(await shrink(whole, shows, 200))).toEqual(["Press A", "Press B"]);
  }
});

test.each([
  ["Left and Right to move, P to pause", ["KeyP"]],
  ["Esc: pause", ["Escape"]],
  ["Pause (P)", ["KeyP"]],
  ["Space to jump P to pause", ["KeyP"]],
  ["Press the space bar to pause", ["Space"]],
  ["Pause", []],
])("the pause key of %j is %j", (line, keys) => expect(keysFor(/\bpause\b/, line)).toEqual(keys));

test.each([
  ["Score NaN", true],
  ["Best: undefined", true],
  ["Apples NaN", true],
  ["Score 00000NaN", true],
  ["[object Object]", true],
  ["NaN Invaders", false],
  ["The banana is undefined here", false],
  ["Score 12", false],
])("%j is a bad value: %s", (line, isBad) => {
  expect(badValueIn(screenOf([line]), new Set(["Apples #"]))).toBe(isBad ? line : null);
});

test("words that show during play announce nothing, and a loader's level is not reached", () => {
  const furniture = new Set(["Restart", "Press P to resume"]);
  expect(readState(screenOf(["Restart", "Press P to resume", "Level 2"]), furniture)).toMatchObject({
    isOver: false,
    isPaused: false,
    level: 2,
  });
  expect(readState(screenOf(["Loading level 3"]), furniture)).toMatchObject({
    loader: "Loading level 3",
    level: null,
  });
});

test("a moment is new while any one thing in it is", () => {
  const archive = new Archive();
  const isNew = (view, score = 0) =>
    archive.consider({ view, lines: [`Score ${score}`], newCode: 0, progress: [] }, idle(0));
  expect([isNew("ZAA"), isNew("AZA"), isNew("ZZA"), isNew("ZZA", 5), isNew("ZZA", 3), isNew("AAZ")]).toEqual([
    true,
    true,
    false,
    true,
    false,
    true,
  ]);
});

test("a function counts as run only once it has been called, over several reports", () => {
  const range = (startOffset, endOffset, count) => ({ startOffset, endOffset, count });
  const code = new CodeShare();
  code.add([{ url: "a.js", functions: [{ ranges: [range(0, 100, 1)] }, { ranges: [range(20, 80, 0)] }] }]);
  expect(code.share).toBe(0.4);
  const called = [
    {
      url: "a.js",
      functions: [{ ranges: [range(20, 80, 1), range(30, 40, 0)] }, { ranges: [range(50, 70, 0)] }],
    },
  ];
  expect([code.add(called), code.share, code.add(called)]).toEqual([1, 0.7, 0]);
});
