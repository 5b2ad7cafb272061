import { expect, test } from "vitest";
import { hasRisenNumber } from "./rising-numbers";

const showing = (text: string) => ({
  texts: [{ text, box: { x: 0, y: 0, width: 9, height: 9 }, source: "dom" as const }],
});

test.each([
  ["Cookies: 4", "Cookies: 5", true],
  ["1 cookie", "2 cookies", true],
  ["$999.50", "$1,000.25", true],
  ["Cookies: 5", "Cookies: 4", false],
  ["Cookies: 4", "Farms: 5", false],
  ["Page 1", "Page 2", false],
  ["1 / 8", "2 / 8", false],
])("%s, then %s: %s", (before, after, rose) => {
  expect(hasRisenNumber(showing(before), showing(after))).toBe(rose);
});
