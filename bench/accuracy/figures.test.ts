import { expect, test } from "vitest";
import type { Game } from "@/bench/games/corpus";
import { CASE_NAMES } from "./cases";
import type { Trial } from "./results";
import { balancedSample } from "./sample";
import { accuracyTables, missesTable } from "./tables";
import { targetFigures } from "./targets";

const trial = (game: string, fields: Partial<Trial>): Trial => ({
  game,
  case: "intact",
  engine: "DOM",
  split: "tune",
  repeat: 1,
  busy: false,
  broken: false,
  expectedCodes: [],
  baselines: { http: true, smoke: true, pixels: true },
  verdict: "playable",
  confidence: 90,
  codes: [],
  method: "twin",
  summary: "",
  durationMs: 1000,
  ...fields,
});
const frozen: Partial<Trial> = {
  case: "frozen-loop",
  broken: true,
  expectedCodes: ["frozen"],
  verdict: "broken",
};

const trials = [
  trial("a", {}),
  trial("a", { repeat: 2 }),
  trial("a", { repeat: 3, verdict: "broken" }),
  trial("b", { verdict: "inconclusive", confidence: 80 }),
  trial("a", { ...frozen, codes: ["frozen", "crashed"] }),
  trial("b", { ...frozen, codes: ["crashed", "frozen"] }),
  trial("unseen", { ...frozen, verdict: "playable", split: "holdout" }),
];

test("counts each case once, and repeats only towards agreement", () => {
  expect(targetFigures(trials).map(({ hits, total, met }) => [hits, total, met])).toEqual([
    [1, 2, false],
    [0, 2, true],
    [2, 3, false],
    [1, 3, false],
    [1, 3, false],
    [2, 3, false],
    [3, 4, false],
  ]);
});

test("a figure with no cases is neither met nor missed", () => {
  expect(targetFigures([]).map(({ met }) => met)).toEqual(Array(7).fill(null));
});

test("the holdout has tables of its own, and its misses are not named", () => {
  expect(accuracyTables(trials)).toMatch(/## The holdout games\n\n1 cases of 1 games/);
  expect(missesTable(trials)).toContain("b/frozen-loop");
  expect(missesTable(trials)).not.toContain("unseen");
});

test("a sample is balanced, makes up for dropped cases, and grows without reshuffling", async () => {
  const games = Array.from({ length: 18 }, (_, index) => ({ id: `g${index}`, status: "plays" }) as Game);
  const cases = games.flatMap((game) => CASE_NAMES.map((name) => ({ game, name })));
  const sample = (size: number) =>
    balancedSample(cases, { size, seed: 1 }, async (one) => (one.name === "hung-asset" ? null : one));

  const first = await sample(18);
  expect(new Set(first.map(({ game }) => game)).size).toBe(18);
  expect(CASE_NAMES.map((kind) => first.filter(({ name }) => name === kind).length)).toEqual([
    2, 2, 2, 2, 2, 2, 2, 0, 2, 2,
  ]);
  expect((await sample(40)).slice(0, 18)).toEqual(first);
});
