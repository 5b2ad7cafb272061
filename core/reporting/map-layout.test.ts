import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutMap } from "./map-layout";

const screens = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ label: `Screen ${index}`, picture: null }));
const end = fc.integer({ min: -1, max: 12 });

test("screens lie apart and inside the picture, whatever the moves between them", () => {
  const moves = fc.array(fc.record({ from: end, to: end, label: fc.string() }), { maxLength: 30 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), moves, (count, moves) => {
      const layout = layOutMap({ screens: screens(count), moves })!;
      expect(JSON.stringify(layout.arrows.map(({ line, head }) => line + head))).not.toContain("NaN");
      const boxes = layout.screens.map(({ box }) => box);
      for (const { x, y, width, height } of boxes) {
        expect([x >= 0, y >= 0, x + width <= layout.width, y + height <= layout.height]).not.toContain(false);
        const near = boxes.filter((box) => Math.abs(box.x - x) < width && Math.abs(box.y - y) < height);
        expect(near).toHaveLength(1);
      }
    }),
    { seed: 1 },
  );
});

test("moves between two screens share an arrow, and the words keep them all", () => {
  const moves = ["P", "Escape", "Tab", "Enter"].map((label) => ({ from: 0, to: 1, label }));
  const { arrows, words } = layOutMap({ screens: screens(2), moves })!;
  expect(arrows.map(({ labels }) => labels.map(({ text }) => text))).toEqual([["P", "Escape", "and 2 more"]]);
  expect(words.at(-1)).toBe("Screen 0 → Screen 1: Enter");
});

test("a run with no screens has no map", () => {
  expect([layOutMap(undefined), layOutMap({ screens: [], moves: [] })]).toEqual([null, null]);
});
