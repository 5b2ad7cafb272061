import { expect, test } from "vitest";
import { findMenu } from "./menus";

const surface = { x: 0, y: 0, width: 800, height: 600 };
const line = (text, x, y) => ({ text, box: { x, y, width: 120, height: 20 }, source: "canvas" as const });
const column = (...texts) => texts.map((text, row) => line(text, 340, 200 + 40 * row));
const rowsOf = (texts) => findMenu({ texts, surface })?.rows.map(({ text }) => text);

test("a column of menu words is a menu, with the other rows among them", () => {
  expect(rowsOf([line("Rocks", 340, 40), ...column("New game", "Hangar", "Options")])).toEqual([
    "New game",
    "Hangar",
    "Options",
  ]);
});

test.each([
  ["figures about play", column("Score 10", "High scores 30", "Music 3", "Pause")],
  ["buttons in two corners", [line("Pause", 10, 10), line("Settings", 670, 560)]],
  ["a column beside the game", [line("New game", 900, 200), line("Help", 900, 240)]],
  ["marks on a board", column("X", "O", "X")],
  ["a game's own choices", column("Attack", "Defend", "Flee")],
])("%s are none", (_, texts) => expect(rowsOf(texts)).toBeUndefined());
