import { describe, expect, it } from "vitest";
import { caught, ended, intactFlagged, pairedSeconds, replaysSame, restarted } from "./figures";
import type { Result } from "./results";

const intact = (given: Partial<Result> = {}): Result => ({
  player: "standard",
  game: "snake",
  split: "tune",
  hasEnd: true,
  mutant: null,
  folder: "",
  verdict: "playable",
  codes: [],
  seconds: 10,
  ...given,
});

const mutant = (given: Partial<Result> = {}): Result =>
  intact({
    mutant: { name: "death-exception", trigger: "death", kind: "exception" },
    verdict: "broken",
    codes: ["crashed"],
    ...given,
  });

describe("the figures of depth", () => {
  it("count a mutant as caught only by a failing verdict whose leading code is new", () => {
    const results = [
      intact({ codes: ["slow"] }),
      mutant(),
      mutant({ verdict: "degraded" }),
      mutant({ verdict: "inconclusive" }),
      mutant({ codes: ["slow", "crashed"] }),
    ];
    expect(caught(results, "standard")).toEqual({ hits: 2, total: 4 });
    expect(intactFlagged(results, "standard")).toEqual({ hits: 0, total: 1 });
  });

  it("leave out a mutant until the same player has played its intact game", () => {
    const results = [intact({ player: "deep" }), intact({ game: "other" }), mutant()];
    expect(caught(results, "standard")).toEqual({ hits: 0, total: 0 });
  });

  it("give the random player any new error", () => {
    const results = [
      intact({ player: "random", codes: ["a"] }),
      mutant({ player: "random", codes: ["a", "b"] }),
    ];
    expect(caught(results, "random")).toEqual({ hits: 1, total: 1 });
  });

  it("count the replays of caught mutants only", () => {
    const results = [
      intact({ codes: ["slow"] }),
      mutant({ replay: "same" }),
      mutant({ replay: "unknown" }),
      mutant({ replay: "same", codes: ["slow"] }),
      mutant(),
    ];
    expect(replaysSame(results, "standard")).toEqual({ hits: 1, total: 2 });
  });

  it("count ends over games that have one, and restarts over those that ended", () => {
    const results = [
      intact({ reached: ["ended", "restarted"] }),
      intact({ reached: ["ended"] }),
      intact(),
      intact({ hasEnd: false, reached: ["ended"] }),
    ];
    expect(ended(results, "standard")).toEqual({ hits: 2, total: 3 });
    expect(restarted(results, "standard")).toEqual({ hits: 1, total: 2 });
  });

  it("compare times only where both checkouts played", () => {
    const results = [intact(), intact({ player: "release", seconds: 20 }), mutant({ seconds: 99 })];
    expect(pairedSeconds(results)).toEqual({ pairs: 1, standard: 10, release: 20 });
  });
});
