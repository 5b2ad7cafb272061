import { expect, test } from "vitest";
import { dataOf } from "./read-yaml";

const names = (count: number) => `{${Array.from({ length: count }, (_, index) => `k${index}`).join()}}`;

test("a name may be in two maps, and a map may have a thousand", () => {
  expect(dataOf("a: { a: 1 }\nb: { a: 2 }", 0)).toEqual({ a: { a: 1 }, b: { a: 2 } });
  expect(Object.keys(dataOf(names(1000), 0) as object)).toHaveLength(1000);
});

test.each([
  ["a:\n  - b: 1\n    'b': 2", "Map keys must be unique at line 3, column 5"],
  [names(10_000), "over 1000 names"],
  ["a: [", "at line 1"],
  [`\n${"[".repeat(30_000)}`, "nested more than 64 deep at line 2"],
  ["- ".repeat(10_000), "nested more than 64 deep"],
])("case %# is refused with its place", (text, message) => {
  expect(() => dataOf(text, 0)).toThrow(message);
});

test("the stated limits of aliases and nesting are taken, and one more is refused", () => {
  const aliases = (count: number) => `[&a x${", *a".repeat(count)}]`;
  expect(dataOf(aliases(50), 50)).toHaveLength(51);
  expect(() => dataOf(aliases(51), 50)).toThrow("more than 50 times");
  const nested = (depth: number) => `${"[".repeat(depth)}x${"]".repeat(depth)}`;
  expect([dataOf(nested(64), 0)].flat(64)).toEqual(["x"]);
  expect(() => dataOf(nested(65), 0)).toThrow("more than 64 deep");
});
