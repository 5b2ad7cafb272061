import { expect, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

const IDLE = "- wait: 200\n- screenshot: {}";
const TITLE = "- expect_text: Rocks";
const frame = (inside) => `<h1>Rocks</h1><canvas width="800" height="500"></canvas>${inside}`;

test.each([
  ["a lost script", frame('<script src="/game.js"></script>'), IDLE, "broken script-failed"],
  [
    "a lost script under a title that shows",
    frame('<script src="/game.js"></script>'),
    TITLE,
    "broken script-failed",
  ],
  ["a canvas that stays blank", frame(""), TITLE, "broken blank-screen"],
  [
    "a loader that never ends",
    arcade({ body: "<h1>Rocks</h1>", setup: "ready = false" }),
    TITLE,
    "broken stuck-loading",
  ],
  [
    "a working game, with steps that cannot fail",
    arcade(),
    `${IDLE}\n- press: Space`,
    "inconclusive nothing-asserted",
  ],
  [
    "a game that draws after a dark second",
    arcade({
      body: "<h1>Rocks</h1>",
      setup: "var show = draw; draw = () => performance.now() > 3500 && show()",
    }),
    TITLE,
    "playable",
  ],
])("a template with no play judges %s", async (_, page, yaml, expected) => {
  const { outcome } = await check(page, { template: parseTemplate(yaml).template, limitsMs: { load: 5000 } });
  expect(outcome).toBe(expected);
});
