import { expect, test } from "vitest";
import { conditionsOf } from "./own-portal";
import { portalResult } from "./rules";

const MIB = 2 ** 20;

function failed(portal, facts, resources = []) {
  const build = { files: 1, bytes: 1, largest: { path: "a", bytes: 1 }, longestPath: "a", ...facts };
  const { rules } = portalResult({ circumstances: { portal, build }, resources });
  return rules.filter(({ status }) => status === "fail").map(({ rule }) => rule);
}

test("YouTube's sizes must be under its limits, and its files at most 8000", () => {
  const over = (by) => ({
    files: 8000 + by,
    bytes: 250 * MIB - 1 + by,
    largest: { path: "a", bytes: 30 * MIB - 1 + by },
  });
  expect(failed("youtube", over(0))).toEqual([]);
  expect(failed("youtube", over(1))).toEqual([
    "At most 250 MiB in all",
    "At most 30 MiB a file",
    "At most 8000 files",
  ]);
});

test("YouTube allows no outside request but for its SDK", () => {
  const request = {
    url: "https://cdn.example/a.js",
    type: "script",
    outside: true,
    status: 200,
    headers: {},
  };
  expect(failed("youtube", {}, [request])).toEqual(["No requests to other sites"]);
  expect(failed("youtube", {}, [{ ...request, standIn: true }])).toEqual([]);
});

test("itch.io wants an index.html in a build of several files", () => {
  expect(failed("itch", { files: 2, hasIndex: false })).toEqual(["Has an index.html, unless it is one file"]);
  expect([failed("itch", { files: 2, hasIndex: true }), failed("itch", { hasIndex: false })]).toEqual([
    [],
    [],
  ]);
});

test("CrazyGames wants relative paths", () => {
  const headers = { "x-playproof-miss": "outside a.js" };
  const request = { url: "http://127.0.0.1/a.js", type: "script", state: "failed", headers };
  expect(failed("crazygames", {}, [request])).toEqual(["Paths are relative"]);
});

test("Poki wants a game that plays in a private window and on a phone", () => {
  expect(conditionsOf("poki")).toEqual(["no-storage", "touch"]);
});

test.each([
  [{ play: { responsive: false }, adBreakInPlay: true }, "fail", "It does not go on"],
  [
    { play: { responsive: false }, adBreakInPlay: true, fatalError: "x is null" },
    "fail",
    "An error stops it after a break",
  ],
  [
    { play: { responsive: null }, adBreakInPlay: true },
    "unchecked",
    "Play after the break could not be tested",
  ],
  [{ play: { responsive: false }, fatalError: "x is null" }, "unchecked", "No break came during play"],
])("the rule on ad breaks says what was seen of %j", (seen, status, measured) => {
  const session = { search: { proved: true }, ...seen };
  const { rules } = portalResult({ circumstances: { portal: "poki" }, resources: [], session });
  expect(rules.find(({ rule }) => /ad break/i.test(rule))).toMatchObject({ status, measured });
});
