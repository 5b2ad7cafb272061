import fc from "fast-check";
import { expect, test } from "vitest";
import { datesIn, formatDate, readTemplateDate } from "./dates";
import { firstQuantity, inUnitOf, readQuantity } from "./numbers";
import { resolve } from "./resolver";
import { ScrollCoordinator } from "./scroll-coordinator";
import { drawnNode } from "./snapshot";

const nodesOf = (...parts) =>
  parts.map(([aria_role, text, more], index) => ({
    ...drawnNode("canvas", text, { x: 0, y: 40 * index, width: 90, height: 30 }, index),
    ref: String(index),
    aria_role,
    ...more,
  }));
const chosen = (nodes, query) => {
  const resolution = resolve(nodes, query);
  return resolution.node ? Number(resolution.node.ref) : resolution.reason;
};
const play = { mode: "click", texts: ["Play"] };

test.each([
  [
    "a button beats a heading",
    [
      ["text", "Play"],
      ["button", "Play"],
    ],
    play,
    1,
  ],
  [
    "the whole text beats a part",
    [
      ["button", "Play again"],
      ["text", " ＰＬＡＹ！"],
    ],
    play,
    1,
  ],
  [
    "what is in view beats what is not",
    [
      ["button", "Play", { in_viewport: false }],
      ["button", "Play"],
    ],
    play,
    1,
  ],
  ["what is hidden is not chosen", [["button", "Play", { visible: false }]], play, "not-found"],
  ["a word is not found inside another", [["button", "Display"]], play, "not-found"],
  [
    "a disabled target is not swapped for a lesser one",
    [
      ["button", "Play", { disabled: true }],
      ["button", "Play demo"],
    ],
    play,
    "disabled",
  ],
  ["a role is a demand", [["link", "Play"]], { ...play, role: "button" }, "not-found"],
  [
    "two alike are a tie",
    [
      ["button", "Play"],
      ["button", "play"],
    ],
    play,
    "ambiguous",
  ],
  [
    "a button and its text are not",
    [
      ["button", "Play", { path: [1] }],
      ["button", "Play", { path: [1, 0] }],
    ],
    play,
    0,
  ],
  [
    "Done beats Cancel",
    [
      ["button", "Cancel"],
      ["button", "Done"],
    ],
    { mode: "confirm" },
    1,
  ],
  [
    "確定 beats キャンセル",
    [
      ["button", "キャンセル"],
      ["button", "確定"],
    ],
    { mode: "confirm" },
    1,
  ],
  [
    "Cancel alone confirms nothing",
    [["button", "Cancel", { attributes: { type: "submit" } }]],
    { mode: "confirm" },
    "not-found",
  ],
  [
    "input wants a field",
    [
      ["button", "Name"],
      ["textbox", "", { labels: ["Name:"] }],
    ],
    { mode: "input", texts: ["name"] },
    1,
  ],
  [
    "select prefers a list",
    [
      ["textbox", "", { labels: ["Server"] }],
      ["combobox", "", { labels: ["Server"] }],
    ],
    { mode: "select", texts: ["Server"] },
    1,
  ],
  [
    "options that only begin alike are a tie",
    [
      ["option", "Paris Orly"],
      ["option", "Paris Charles de Gaulle"],
    ],
    { mode: "click", texts: ["Paris"], lenient: true },
    "ambiguous",
  ],
])("%s", (_, parts, query, expected) => {
  expect(chosen(nodesOf(...parts), query)).toBe(expected);
});

test("the order of the nodes never decides", () => {
  const node = fc.tuple(
    fc.constantFrom("button", "link", "text"),
    fc.constantFrom("Play", "Play now", "Cancel"),
  );
  fc.assert(
    fc.property(fc.array(node, { maxLength: 6 }), (parts) => {
      const nodes = nodesOf(...parts);
      expect(chosen(nodes.toReversed(), play)).toBe(chosen(nodes, play));
    }),
    { seed: 1 },
  );
});

test("scrolling stops before a fourth bounce, and when it has no effect", () => {
  const coordinator = new ScrollCoordinator();
  for (const direction of [1, -1, 1, -1] as const) {
    expect(coordinator.refusal("list", direction)).toBeNull();
    coordinator.record("list", direction, 100 * direction);
  }
  expect(coordinator.track("list")).toMatchObject({ bounces: 3, progress: 400 });
  expect([coordinator.refusal("list", 1), coordinator.refusal("page", 1)]).toEqual(["oscillating", null]);
  for (const _ of [1, 2]) coordinator.record("page", 1, 0);
  expect([coordinator.refusal("page", 1), coordinator.nextDirection("page")]).toEqual(["stalled", -1]);
});

test("a search of a page that springs back, or of any list, ends", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -200, max: 0 }), { minLength: 1 }), (moves) => {
      const coordinator = new ScrollCoordinator();
      let scrolls = 0;
      for (
        let way = coordinator.nextDirection("a");
        way && scrolls < 50;
        way = coordinator.nextDirection("a")
      )
        coordinator.record("a", way, way * moves[scrolls++ % moves.length]);
      expect(scrolls).toBeLessThanOrEqual(4);
    }),
    { seed: 1 },
  );
});

test.each([
  ["20kg", 20],
  ["２０ ｋｇ", 20],
  ["$1,250.50", 1250.5],
  ["1.250,50 €", 1250.5],
  ["1,5", 1.5],
  ["0,125", 0.125],
  ["-3", -3],
  ["1 000", 1000],
  [".5", 0.5],
  ["2 or 3", undefined],
  ["many", undefined],
])("the quantity %s is %s", (text, value) => {
  expect(readQuantity(text)?.value).toBe(value);
});

test("a quantity is given in the field's unit", () => {
  expect(inUnitOf({ value: 2, unit: "kg" }, ["Weight (g)"])).toBe(2000);
  expect(inUnitOf({ value: 2, unit: "kg" }, ["Bags"])).toBe(2);
  expect(firstQuantity("Room-3")?.value).toBe(3);
});

test.each([
  "1990-04-02",
  "1990/4/2",
  "１９９０年４月２日",
  "2 April 1990",
  "Apr 2nd, 1990",
  "Monday, April 2, 1990",
  "02.04.1990",
  "2 avril 1990",
  "today-1",
])("%s is the second of April", (text) =>
  expect(readTemplateDate(text, Date.UTC(1990, 3, 3, 12))).toEqual({ year: 1990, month: 4, day: 2 }),
);

test.each(["04/02/1990", "1990-02-30", "April 1990", "2/4/90"])("%s is no one date", (text) => {
  expect(readTemplateDate(text, 0)).toBeNull();
});

test("a date written to any pattern is among its own readings", () => {
  const days = fc.date({ min: new Date("1900-01-02"), max: new Date("2100-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(
      days,
      fc.constantFrom("MM/DD/YYYY", "d.m.yyyy", "yyyy-mm-dd", "TT.MM.JJJJ"),
      (day, pattern) => {
        const date = { year: day.getUTCFullYear(), month: day.getUTCMonth() + 1, day: day.getUTCDate() };
        expect(datesIn(formatDate(date, pattern)!)).toContainEqual(date);
      },
    ),
    { seed: 1 },
  );
});
