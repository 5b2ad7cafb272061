import sharp from "sharp";
import { expect, test } from "vitest";
import { arcade, webglGame } from "../fixtures/arcade";
import { check, shareBrowser, site, WAITS_FOR_PICTURE } from "./harness";

shareBrowser();

const SHORT_LOAD = { limitsMs: { load: 8000 } };
const PARKED = "<title>rocks.example</title><h1>This domain is for sale</h1>";

test.each([
  ["a missing page", "unreachable", {}],
  ["a server error", "unreachable", { "/": (response) => response.writeHead(503).end() }],
  [
    "a portal whose game's frame is gone",
    "unreachable",
    '<h1>Arcade</h1><iframe src="/games/rocks/" width="800" height="500"></iframe>',
  ],
  ["a parked page with status 200", "unreachable", PARKED],
  [
    "a canvas that nothing is drawn on",
    "blank-screen",
    arcade({ setup: "draw = () => pen.fillRect(0, 0, 480, 360)" }),
  ],
  ["a loader that waits for nothing", "stuck-loading", arcade({ setup: "ready = false" })],
  [
    "a missing script",
    "script-failed",
    '<title>Rocks</title><canvas width="480" height="360"></canvas><script src="/game.js"></script>',
  ],
  [
    "a script answered with a page",
    "script-failed",
    {
      "/": '<canvas width="480" height="360"></canvas><script src="/game.js"></script>',
      "/game.js": "<!doctype html><p>Home",
    },
  ],
  ["code that throws at start", "script-failed", arcade({ setup: "levels.load()" })],
  ["a picture that the loader needs", "missing-asset", arcade({ setup: WAITS_FOR_PICTURE })],
  ["a dead start key", "cannot-start", arcade({ startInput: "" })],
  [
    "a dead start button",
    "cannot-start",
    arcade({
      startInput: "",
      title: "",
      body: '<button style="position:fixed;top:180px;left:480px">Play</button>',
    }),
  ],
  ["play that ignores input", "input-dead", arcade({ playInput: "" })],
  [
    "input that dies during play",
    "input-dead",
    arcade({ eachFrame: "if (played > 600) held = new Proxy({}, { get: () => false })" }),
  ],
  ["a loop that stops", "frozen", arcade({ eachFrame: "if (played > 420) running = false" })],
  ["an error that ends play", "crashed", arcade({ eachFrame: "if (played > 420) boss.appear()" })],
  [
    "lost WebGL",
    "context-lost",
    webglGame('if (frames === 500) gl.getExtension("WEBGL_lose_context").loseContext()'),
  ],
])("%s is broken: %s", async (_, code, game) => {
  const { outcome, report } = await check(game);
  expect(outcome).toBe(`broken ${code}`);
  expect(report.findings[0].fix).not.toBe("");
  expect(report.scores.overall).toBe(0);
});

test("a file that never comes is named, and the failure has a clip", async () => {
  const { outcome, report, files } = await check(
    { "/": arcade({ setup: WAITS_FOR_PICTURE }), "/art.svg": () => {} },
    SHORT_LOAD,
  );
  expect(outcome).toBe("broken stuck-loading");
  expect(report.summary).toContain("art.svg");
  expect((await sharp(await files.read(report.clip)).metadata()).format).toBe("webp");
});

test.each([
  ["as it loads", arcade({ setup: "for (;;);" })],
  ["during play", arcade({ eachFrame: "while (played > 200);" })],
])("an endless loop %s is frozen", async (_, game) => {
  expect((await check(game, SHORT_LOAD)).outcome).toBe("broken frozen");
});

test("a server that is not listening is unreachable, after two retries", async () => {
  const closed = await site({ "/": (response) => response.destroy() });
  const { outcome, report } = await check(closed);
  expect(outcome).toBe("broken unreachable");
  expect(report.phases.map(({ status, attempts }) => `${status} ${attempts}`)).toEqual([
    "failed 3",
    "skipped 0",
    "skipped 0",
    "completed 1",
  ]);
});

test("a missing picture that play survives is degraded", async () => {
  const { outcome, report } = await check(arcade({ body: '<img src="/logo.png" alt="">' }));
  expect(outcome).toBe("degraded missing-asset");
  expect(report.summary).toContain("logo.png");
});

test.each([
  ["animates and hears nothing", { startInput: "", playInput: "", title: "" }],
  [
    "only lights up under the mouse",
    {
      playInput: "",
      title: "pen.fillStyle = lit ? '#ff0' : '#888'; pen.fillRect(150, 200, 120, 60)",
      startInput:
        "var lit; canvas.onmousemove = (e) => { lit = e.offsetX > 150 && e.offsetX < 270 && e.offsetY > 200 && e.offsetY < 260; }",
    },
  ],
  [
    "only has a working mute button",
    {
      playInput: "",
      title: "pen.fillStyle = mute ? '#f00' : '#0f0'; pen.fillRect(430, 300, 40, 40)",
      startInput:
        "var mute; canvas.onclick = (e) => { if (e.offsetX > 430 && e.offsetY > 300) mute = !mute; }",
    },
  ],
  [
    "only scrolls",
    {
      title: "",
      startInput: "",
      playInput: "onkeydown = () => {}",
      body: '<div style="height:3000px;background:linear-gradient(red,blue)"></div>',
    },
  ],
])("a page that %s is never playable", async (_, parts) => {
  expect(["broken", "inconclusive"]).toContain((await check(arcade(parts))).report.verdict);
});
