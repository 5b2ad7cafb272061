import { expect, test } from "vitest";
import { CASES, type CaseType, needsRepair, sampleOf } from "./cases";
import { baselineCounts, outcomeOf, rightPatches, targetsOf } from "./figures";
import type { Trial, TriedPatch } from "./results";
import { healingTables } from "./tables";
import { didHarm, usedTarget, type Visits } from "./truth";

const patch = (action: TriedPatch["decision"]["action"], confidence = 0.9): TriedPatch => ({
  type: "replace_text",
  description: "a patch",
  confidence,
  proved: action !== "discard",
  adopted: action === "adopt",
  decision: { action, reason: "" },
});

const trial = (type: CaseType, patches: TriedPatch[], fields: Partial<Trial> = {}): Trial => ({
  name: `game/${type}/one`,
  type,
  split: "tune",
  baselines: { exact: "failed", nearest: "failed", failure: null },
  verdict: "broken",
  summary: "",
  patches,
  usedTarget: true,
  didHarm: false,
  durationMs: 0,
  ...fields,
});

test("a repair needs both a proof and the page's word", () => {
  expect(
    [
      trial("renamed", [patch("discard"), patch("adopt")]),
      trial("renamed", [patch("adopt"), patch("review")]),
      trial("renamed", [patch("discard")]),
      trial("renamed", [patch("review")], { usedTarget: false }),
      trial("renamed", [patch("adopt")], { usedTarget: false }),
      trial("dead", [patch("adopt")]),
      trial("dead", [patch("discard")]),
    ].map(outcomeOf),
  ).toEqual([
    "adopted",
    "awaits review",
    "missed",
    "wrongly proved",
    "wrongly adopted",
    "wrongly adopted",
    "left alone",
  ]);
});

test("only the last page says what a proved patch used, and any page says what did harm", () => {
  const pressed = { what: "target", x: 1, y: 1 } as const;
  const retried: Visits = [[{ what: "harm" }], [pressed]];
  expect([usedTarget(retried, {}), didHarm(retried)]).toEqual([true, true]);
  expect(usedTarget([[pressed], []], {})).toBe(false);
  expect(usedTarget([[{ what: "decoy" }, pressed]], {})).toBe(false);
  expect(usedTarget([[pressed, { what: "value", value: "Asia" }]], { holds: "Europe" })).toBe(false);
});

test("19 of 20 meets a type's target, 18 of 19 misses it, and one wrong adoption misses", () => {
  const some = (type: CaseType, hits: number): Trial[] => [
    ...Array.from({ length: hits }, () => trial(type, [patch("review")])),
    trial(type, []),
  ];
  const trials = [...some("renamed", 19), ...some("moved", 18), trial("opposite", [patch("adopt")])];
  expect(Object.fromEntries(targetsOf(trials).map(({ name, met }) => [name, met]))).toMatchObject({
    "Cases to repair": false,
    "Repaired: renamed": true,
    "Repaired: moved": false,
    "Repaired: slowed": null,
    "Wrong automatic adoptions": false,
  });
  const printed = healingTables([...trials, { name: "x", type: "moved", split: "tune", dropped: "Why." }]);
  expect(printed).toContain("40 cases counted, 1 dropped.");
  expect(printed).toContain("18 of 19 (94%)");
});

test("patches and baselines are right only where a repair was", () => {
  const baselines = { exact: "failed", nearest: "right", failure: null } as const;
  const trials = [
    trial("renamed", [patch("discard"), patch("review", 0.8)], { baselines }),
    trial("dead", [patch("review", 0.8)], { baselines }),
  ];
  expect(rightPatches(trials, ({ confidence }) => confidence >= 0.85)).toEqual({ hits: 0, total: 1 });
  expect(rightPatches(trials, ({ confidence }) => confidence < 0.85)).toEqual({ hits: 1, total: 2 });
  expect(baselineCounts(trials, "nearest")).toEqual({
    repaired: { hits: 1, total: 2 },
    wrong: { hits: 1, total: 2 },
  });
});

test("there are enough cases, each named once, and a sample is balanced", () => {
  const repairs = CASES.filter(({ type }) => needsRepair(type)).length;
  expect(repairs).toBeGreaterThanOrEqual(200);
  expect(CASES.length - repairs).toBeGreaterThanOrEqual(100);
  expect(new Set(CASES.map(({ name }) => name)).size).toBe(CASES.length);
  expect(new Set(sampleOf(CASES, 10, 1).map(({ type }) => type)).size).toBe(10);
});
