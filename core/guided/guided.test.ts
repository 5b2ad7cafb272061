import fc from "fast-check";
import { expect, test } from "vitest";
import { performed } from "../input/gesture";
import { moveOf } from "./actions";
import { gridOf } from "./grid";
import { LoopWatch } from "./loops";
import { groundedReview } from "./review";

const CHAT = { role: "field", hint: "chat line", label: "", box: { x: 0, y: 0, width: 100, height: 30 } };
const scene = (screen = {}): any => ({
  screen: { targets: [CHAT], hasPasswordField: false, ...screen },
  size: { width: 400, height: 300 },
  grid: { width: 400, height: 300 },
  marks: [{ label: "Go", box: { x: 100, y: 100, width: 40, height: 20 } }],
});
const NOTHING = { target: null, x: null, y: null, toX: null, toY: null, key: null, text: null, ms: null };
const action = (given): any => ({ ...NOTHING, purpose: "play", ...given });

test("a marked target is clicked at its centre", () => {
  expect(moveOf(action({ type: "click", target: 1, x: 5, y: 5 }), scene())).toMatchObject({
    gesture: { input: "120,110" },
    navigates: false,
  });
});

test.each([
  ["google/gemini-2.5-flash", "100,75"],
  ["openai-compatible/qwen3-vl:8b", "100,75"],
  ["openai-compatible/Qwen/Qwen2-VL-7B-Instruct", "100,75"],
  ["openai-compatible/qwen2.5vl:7b", "250,250"],
  ["anthropic/claude-sonnet-4-5", "250,250"],
])("250, 250 from %s is pixel %s, and a marked target stays where it is", (name, input) => {
  const seen = { ...scene(), grid: gridOf(name, scene().size) };
  expect(moveOf(action({ type: "click", x: 250, y: 250 }), seen)).toMatchObject({ gesture: { input } });
  expect(moveOf(action({ type: "click", target: 1 }), seen)).toMatchObject({ gesture: { input: "120,110" } });
});

test.each([
  [{ type: "click", target: 2 }, {}, /no place/],
  [{ type: "click", x: 10, y: 10 }, {}, /other people/],
  [{ type: "key", key: "Tab" }, {}, /cannot be pressed/],
  [{ type: "key", key: "Control+L" }, {}, /cannot be pressed/],
  [{ type: "type", text: "admin" }, { hasPasswordField: true }, /password/],
  [{ type: "type", text: "a\nb" }, {}, /plain characters/],
  [{ type: "drag", x: 200, y: 200, toX: 400, toY: 0 }, {}, /does not end inside/],
])("%j is refused", (given, screen, why) => {
  expect(moveOf(action(given), scene(screen))).toMatch(why);
});

test("whatever a model proposes stays inside the page, and is short", () => {
  const number = fc.option(fc.oneof(fc.double({ noNaN: true }), fc.integer({ min: -50, max: 450 })));
  const any = fc.record({
    type: fc.constantFrom("click", "key", "type", "drag", "move", "wait"),
    ...Object.fromEntries(["target", "x", "y", "toX", "toY", "ms"].map((name) => [name, number])),
    key: fc.option(fc.oneof(fc.string(), fc.constantFrom("W", "F12", "cmd"))),
    text: fc.option(fc.string({ maxLength: 60 })),
  });
  fc.assert(
    fc.property(any, (given) => {
      const move = moveOf(action(given), scene());
      if (typeof move === "string") return;
      const { inputs, frames } =
        "gesture" in move ? performed(move.gesture) : { inputs: [], frames: move.waitFrames };
      expect(frames).toBeGreaterThan(0);
      expect(frames).toBeLessThanOrEqual(600);
      for (const input of inputs)
        expect(
          "key" in input
            ? !/^(F12|Meta)/.test(input.key)
            : input.x >= 0 && input.x < 400 && input.y >= 0 && input.y < 300,
        ).toBe(true);
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test.each([
  ["menus", "a- a-", 2],
  ["menus", "a- b- c-", 3],
  ["menus", "a+ b+ a+ b+ a+", 5],
  ["menus", "a- b+ c- d+", 0],
  ["play", "a+ a+ a+ a+", 0],
])("among %s, the turns %s loop at turn %i", (among, turns, at) => {
  const watch = new LoopWatch(among as any);
  expect(turns.split(" ").findIndex(([move, sign]) => watch.note("scene", [move], sign === "+")) + 1).toBe(
    at,
  );
});

test("a review keeps one score of each name that is on the scale and names a frame", () => {
  const score = (name, score, frames) => ({ name, score, frames, reason: "" });
  const scores = [
    score("clarity", 140, [1]),
    score("visuals", 79.6, [2, 2, 0]),
    score("visuals", 1, [1]),
    score("feedback", 5, []),
  ];
  expect(groundedReview({ summary: "", scores, faults: [] }, ["a", "b"])?.scores).toEqual([
    score("visuals", 80, ["b"]),
  ]);
  expect(groundedReview({ summary: "", scores, faults: [] }, [])).toBeNull();
});
