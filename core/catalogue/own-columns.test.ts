import fc from "fast-check";
import { expect, test } from "vitest";
import { nameFromTitle } from "./name-from-title";
import { cellOf, numberIn, playsIn, sortByCell, withCells } from "./own-columns";

test("a whole number is read as any of these locales writes it", () => {
  const locale = fc.constantFrom("en", "de", "fr", "de-CH", "sv", "pt-BR");
  fc.assert(
    fc.property(fc.nat(2e9), locale, (count, name) => numberIn(count.toLocaleString(name)) === count),
    { seed: 1 },
  );
  expect(["12,5", "0.125", "1,234.5", "1.5k", "2M", "a1", "2030-01-31", ""].map(numberIn)).toEqual([
    12.5,
    0.125,
    1234.5,
    1500,
    2e6,
    undefined,
    undefined,
    undefined,
  ]);
});

test("a spreadsheet's exponent and full-width digits are numbers", () => {
  expect(["1.2000E+04", "1,2E+04", "１２，０００"].map(numberIn)).toEqual([12_000, 12_000, 12_000]);
});

test("cells sort by the largest number, then by word, and empty ones last", () => {
  expect(sortByCell(["", "b10", "9", "b2", "1,000"], (cell) => cell)).toEqual([
    "1,000",
    "9",
    "b2",
    "b10",
    "",
  ]);
});

test("an empty cell removes one, any word is a title, and plays are told from ids", () => {
  const cells = withCells(
    { Old: "1", Kept: "2" },
    JSON.parse('{"old":"","__proto__":"x"}'),
    new Map([["old", "Old"]]),
  );
  expect([Object.keys(cells), cellOf(cells, "constructor")]).toEqual([["Kept", "__proto__"], ""]);
  expect(playsIn({ Id: "77", "Max players": "4", "Plays a day": "120" })).toBe("120");
});

test.each([
  ["Unity WebGL Player | Moth Lamp", "Moth Lamp"],
  ["Pac-Man - Play free on Arcade", "Pac-Man"],
  ["Games", undefined],
  ["Untitled Document", undefined],
  [" ", undefined],
])("the title %j gives the name %j", (title, name) => expect(nameFromTitle(title)).toBe(name));
