import { expect, test } from "vitest";
import { parseSettings } from "../yaml/parse-settings";
import { OWN_PORTAL, portalOf } from "./own-portal";

const TEXT = `Name: Our arcade
Host: GitHub pages
Max total bytes: 2 MB
max_bytes_until: { gameplayStart: 1 MiB }
event_order: loaded, ready, gameplayStart
sizes: [640x360, 800 × 600]
require: Relative paths
conditions: [AdBlock]
by_hand: Fit for children, and their parents`;

test("each field of a team's portal becomes a rule, and a stored one reads the same again", () => {
  const own = parseSettings(TEXT, OWN_PORTAL).settings!;
  expect(OWN_PORTAL.parse(own)).toEqual(own);
  expect(portalOf(own)).toMatchObject({
    title: "Our arcade",
    host: "github-pages",
    rules: [
      { kind: "total-bytes", max: 2e6 },
      { kind: "bytes-until", event: "gameplayStart", max: 2 ** 20 },
      { first: "loaded", second: "ready" },
      { first: "ready", second: "gameplayStart" },
      {
        sizes: [
          { width: 640, height: 360 },
          { width: 800, height: 600 },
        ],
      },
      { kind: "relative-paths" },
      { kind: "condition", condition: "adblock" },
      { kind: "by-hand", text: "Fit for children, and their parents" },
    ],
  });
});

test.each([
  ["source: javascript:alert(1)", "source: must be a web address"],
  ["host: { path: games }", "path: must begin and end with /"],
  ["host: geocities", "must be one of itch"],
  ["max_heap: +10%", "max_heap: must be a number with its unit"],
  ["sizes: 9999x9999", "must look like 640x360"],
])("%s is refused by its field", (line, words) => {
  expect(parseSettings(`name: Ours\n${line}`, OWN_PORTAL).fault).toContain(words);
});
