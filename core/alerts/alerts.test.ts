import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { VERDICTS, type Verdict } from "../evidence/report";
import { causeOf } from "./cause";
import { advance, type Move, NEW_TRACK, type TrackedKind } from "./track";

describe("the cause of a failure", () => {
  const keyOf = (gameId: string, code: string, ...details: string[]) =>
    causeOf({
      gameId,
      target: `https://portal.example/${gameId}/`,
      verdict: "broken",
      finding: { code, details, severity: "error", message: "", fix: "", evidence: [] },
    }).key;

  test("a fault of the game's loop is that game's own, and so is each expression that must hold", () => {
    const keys = [
      keyOf("a", "soft-lock", "Loading"),
      keyOf("b", "soft-lock", "Loading"),
      keyOf("a", "invariant-failed", "hp >= 0"),
      keyOf("b", "invariant-failed", "hp >= 0"),
      keyOf("a", "invariant-failed", "coins >= 0"),
    ];
    expect(new Set(keys).size).toBe(5);
  });

  type Seen = [code: string, ...details: string[]];

  test.each<[string, Seen, Seen]>([
    [
      "a host that fails in two ways",
      ["unreachable", "HTTP 503"],
      ["unreachable", "portal.example:443 did not accept"],
    ],
    [
      "a host that gives one game no page and another no file",
      ["unreachable", "HTTP 502"],
      ["stuck-loading", "https://portal.example/b/x.png: no answer"],
    ],
    [
      "different files of one CDN",
      ["script-failed", "https://cdn.example/a.js: 404"],
      ["script-failed", "https://cdn.example/b.js: 404"],
    ],
    [
      "one script, with any query and any error",
      ["script-failed", "https://portal.example/sdk.js?g=1: 404", "SDK is not defined"],
      ["script-failed", "https://portal.example/sdk.js?g=2: answered with a web page"],
    ],
    [
      "files that fail in another order",
      ["missing-asset", "https://portal.example/x.png: 404", "https://portal.example/y.png: 404"],
      ["missing-asset", "https://portal.example/y.png: 404", "https://portal.example/x.png: 404"],
    ],
    [
      "one error, with other addresses and numbers",
      ["crashed", "Error: ad 17 failed at https://portal.example/a/\n at a.js"],
      ["script-failed", "Error: ad 204 failed at https://portal.example/b/"],
    ],
  ])("is the same for %s", (_name, first, second) =>
    expect(keyOf("a", ...first)).toBe(keyOf("b", ...second)),
  );

  test.each<[string, Seen, Seen]>([
    [
      "each game's own file",
      ["script-failed", "https://portal.example/a/game.js: 404"],
      ["script-failed", "https://portal.example/b/game.js: 404"],
    ],
    ["a missing page and a failing host", ["unreachable", "HTTP 404"], ["unreachable", "HTTP 500"]],
    ["two errors", ["crashed", "TypeError: x is null"], ["crashed", "TypeError: y is null"]],
    [
      "a symptom that names nothing",
      ["input-dead", "9 trials in a row had no effect"],
      ["input-dead", "9 trials in a row had no effect"],
    ],
  ])("differs for %s", (_name, first, second) =>
    expect(keyOf("a", ...first)).not.toBe(keyOf("b", ...second)),
  );

  test("is short enough to index, whatever a game prints", () => {
    const line = fc.oneof(
      fc.string({ unit: "binary", size: "large" }),
      fc.webUrl({ size: "large" }).map((url) => `${url}: 404`),
    );
    const property = fc.property(
      fc.constantFrom("crashed", "unreachable"),
      fc.array(line),
      (code, details) => {
        expect(keyOf("a", code, ...details, `https://${"a".repeat(3000)}.example/: 500`).length).toBeLessThan(
          600,
        );
      },
    );
    fc.assert(property, { seed: 4, numRuns: 50 });
  });
});

describe("the state machine", () => {
  /** Each step is a verdict, then perhaps its cause, `?` for a confirming run, or `~` for one that is not watched. */
  function movesOf(kind: TrackedKind, steps: string[]): Move[] {
    let track = NEW_TRACK;
    let heldFor: string | null = null;
    return steps.map((step, at) => {
      const [verdict, cause = "a"] = step.match(/\w+/g)!;
      const seen = {
        verdict: verdict as Verdict,
        cause,
        at,
        confirming: step.includes("?"),
        watched: !step.includes("~"),
        heldFor,
      };
      const next = advance(kind, track, seen);
      track = next.track;
      if (next.move === "join" || next.move === "change-cause") heldFor = cause;
      if (next.move === "recover") heldFor = null;
      return next.move;
    });
  }

  test.each<[TrackedKind, string, string]>([
    ["broken", "broken, broken?, broken, degraded", "confirm join none recover"],
    ["broken", "broken, playable?, broken", "confirm none confirm"],
    ["broken", "broken, inconclusive?, inconclusive, broken", "confirm confirm none join"],
    [
      "broken",
      "broken, broken b?, broken c, broken b, broken c, broken c",
      "confirm join none none none change-cause",
    ],
    [
      "broken",
      "broken, broken~, broken, broken?, broken~, playable~",
      "confirm none confirm join none recover",
    ],
    ["degraded", "degraded, degraded?, broken, playable", "confirm join none recover"],
    [
      "inconclusive",
      "inconclusive, inconclusive, broken, inconclusive, inconclusive, inconclusive, playable",
      "none none none none none join recover",
    ],
  ])("%s: %s", (kind, steps, moves) => expect(movesOf(kind, steps.split(", ")).join(" ")).toBe(moves));

  test("a game is in an incident exactly when its last two telling verdicts were broken", () => {
    const property = fc.property(fc.array(fc.constantFrom(...VERDICTS), { maxLength: 30 }), (verdicts) => {
      const moves = movesOf("broken", verdicts).filter((move) => move === "join" || move === "recover");
      expect(moves).toEqual(moves.map((_, index) => (index % 2 === 0 ? "join" : "recover")));
      const telling = verdicts.filter((verdict) => verdict !== "inconclusive");
      expect(moves.at(-1) === "join").toBe(telling.slice(-2).join() === "broken,broken");
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
