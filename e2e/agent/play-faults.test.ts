import { expect, test } from "vitest";
import { arcade, webglGame } from "../fixtures/arcade";
import { check, expectBroken, shareBrowser } from "./harness";

shareBrowser();

test.each([
  ["a dead start key", "cannot-start", arcade({ startInput: "" })],
  ["play that ignores input", "input-dead", arcade({ playInput: "" })],
  ["a loop that stops", "frozen", arcade({ eachFrame: "if (played > 420) running = false" })],
  ["an error that ends play", "crashed", arcade({ eachFrame: "if (played > 420) boss.appear()" })],
  [
    "lost WebGL",
    "context-lost",
    webglGame('if (frames === 500) gl.getExtension("WEBGL_lose_context").loseContext()'),
  ],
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
])("%s is broken: %s", (_, code, game) => expectBroken(game, code));

test.each([
  ["as it loads", arcade({ setup: "for (;;);" })],
  ["during play", arcade({ eachFrame: "while (played > 200);" })],
])("an endless loop %s is frozen", async (_, game) => {
  expect((await check(game, { limitsMs: { load: 8000 } })).outcome).toBe("broken frozen");
});
