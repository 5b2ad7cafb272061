import { describe, expect, it } from "vitest";
import games from "@/bench/games/games.json";
import { KINDS, loadMutants, mutate, TRIGGERS } from "./mutants";
import { balancedOrder } from "./sample";

const sets = loadMutants();
const mutants = sets.flatMap((set) => set.mutants);

describe("the mutants", () => {
  it("are at least 60, in 15 listed games of which a third are held out", () => {
    const splits = sets.map(({ game }) => games.find(({ id }) => id === game)?.split);
    expect(splits).not.toContain(undefined);
    expect(mutants.length).toBeGreaterThanOrEqual(60);
    expect(splits.length).toBeGreaterThanOrEqual(15);
    expect(splits.filter((split) => split === "holdout").length * 3).toBeGreaterThanOrEqual(splits.length);
  });

  it("each have a name of their own, and change something", () => {
    expect(new Set(mutants.map(({ game, name }) => `${game} ${name}`)).size).toBe(mutants.length);
    expect(mutants.filter(({ find, replace }) => find === replace)).toEqual([]);
  });

  it("have every trigger and kind in a small sample", () => {
    const sample = balancedOrder(mutants, 1).slice(0, 16);
    expect(new Set(sample.map(({ trigger }) => trigger))).toEqual(new Set(TRIGGERS));
    expect(new Set(sample.map(({ kind }) => kind))).toEqual(new Set(KINDS));
  });

  it("apply literally, and only to text that is there once", () => {
    expect(mutate("a b", { find: "b", replace: "$&" })).toBe("a $&");
    expect(() => mutate("a a", { find: "a", replace: "b" })).toThrow("2 times");
    expect(() => mutate("a", { find: "b", replace: "c" })).toThrow("0 times");
  });
});
