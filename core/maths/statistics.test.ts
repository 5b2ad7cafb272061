import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom, shuffled } from "./random";
import { chanceOfTally, chanceOfWindows, confidenceFromAgreement, percentile } from "./statistics";

test("Fisher's test gives the exact chances", () => {
  expect(chanceOfTally({ differed: 3, total: 3 }, { differed: 0, total: 7 })).toBeCloseTo(1 / 120);
  expect(chanceOfTally({ differed: 3, total: 4 }, { differed: 1, total: 4 })).toBeCloseTo(17 / 70);
  expect(chanceOfTally({ differed: 3, total: 3 }, { differed: 0, total: 0 })).toBe(1);
  expect(chanceOfTally({ differed: 0, total: 5 }, { differed: 2, total: 5 })).toBeCloseTo(1);
});

test("one more quiet comparison never lowers the confidence", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 9 }),
      fc.nat(9),
      fc.nat(9),
      fc.nat(40),
      (hits, misses, alarms, quiet) => {
        const chance = (more) =>
          chanceOfTally(
            { differed: hits, total: hits + misses },
            { differed: alarms, total: alarms + quiet + more },
          );
        expect(chance(1)).toBeLessThanOrEqual(chance(0) + 1e-9);
      },
    ),
    { seed: 1 },
  );
});

test("the permutation test keeps to its false-alarm rate, and finds one measure among many", () => {
  const random = seededRandom(7);
  const alarms = (effect) =>
    Array.from({ length: 100 }, () => {
      const labels = shuffled([...Array(12).keys()], random).map((index) => index < 6);
      const windows = labels.map((input) =>
        Array.from({ length: 20 }, (_, at) => random() + (input && at < 3 ? effect : 0)),
      );
      return chanceOfWindows(windows, labels, random);
    }).filter((chance) => chance <= 0.05).length;
  expect(alarms(0)).toBeLessThanOrEqual(10);
  expect(alarms(3)).toBeGreaterThanOrEqual(90);
});

test("agreement raises confidence, short of certainty", () => {
  expect([1, 3, 8, 5000].map((looks) => confidenceFromAgreement(looks))).toEqual([67, 80, 90, 99]);
});

test("percentiles", () => {
  expect([percentile([30, 4, 200], 0.5), percentile([30, 4, 200], 0.95), percentile([], 0.5)]).toEqual([
    30,
    200,
    null,
  ]);
});
