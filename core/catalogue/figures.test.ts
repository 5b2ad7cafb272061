import fc from "fast-check";
import { expect, test } from "vitest";
import { type Counts, countsOf, percentileOf } from "./figures";

test("a percentile of summed histograms is within 3% of the exact one", () => {
  const times = fc.array(fc.integer({ min: 1, max: 300_000 }), { minLength: 1, maxLength: 200 });
  const property = fc.property(times, fc.constantFrom(0.5, 0.95), (all, share) => {
    const counts: Counts = {};
    for (const firstFrameMs of all) {
      const one = countsOf({ verdict: "playable", firstFrameMs, frameMs: null, findingCodes: [] });
      for (const key of Object.keys(one)) counts[key] = (counts[key] ?? 0) + 1;
    }
    const exact = all.toSorted((a, b) => a - b)[Math.ceil(share * all.length) - 1]!;
    expect(Math.abs(percentileOf(counts, "load", share)! / exact - 1)).toBeLessThan(0.03);
    expect(percentileOf(counts, "frame", share)).toBeNull();
  });
  fc.assert(property, { seed: 4 });
});
