import { expect, test } from "vitest";
import { arcade, webglGame } from "../fixtures/arcade";
import { byLength } from "../long";
import { check, expectBroken, shareBrowser } from "./harness";

shareBrowser();

for (const [tags, cases] of byLength(
  [
    ["a dead start key", "cannot-start", arcade({ startInput: "" })],
    ["play that ignores input", "input-dead", arcade({ playInput: "" })],
    ["a loop that stops", "frozen", arcade({ eachFrame: "if (played > 420) running = false" })],
    ["an error that ends play", "crashed", arcade({ eachFrame: "if (played > 420) boss.appear()" })],
    [
      "lost WebGL",
      "context-lost",
      webglGame('if (frames === 500) gl.getExtension("WEBGL_lose_context").loseContext()'),
    ],
  ],
  [
    [
      "a dead start button",
      "cannot-start",
      arcade({
        startInput: "",
        title: "",
        body: '<button style="position:fixed;top:180px;left:480px">Play</button>',
      }),
    ],
    [
      "input that dies during play",
      "input-dead",
      arcade({ eachFrame: "if (played > 600) held = new Proxy({}, { get: () => false })" }),
    ],
  ],
))
  test.each(cases)("%s is broken: %s", tags, (_, code, game) => expectBroken(game, code));

for (const [tags, cases] of byLength(
  [["as it loads", arcade({ setup: "for (;;);" })]],
  [["during play", arcade({ eachFrame: "while (played > 200);" })]],
))
  test.each(cases)("an endless loop %s is frozen", tags, async (_, game) => {
    expect((await check(game, { limitsMs: { load: 8000 } })).outcome).toBe("broken frozen");
  });
