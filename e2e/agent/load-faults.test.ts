import sharp from "sharp";
import { expect, test } from "vitest";
import { arcade } from "../fixtures/arcade";
import { check, expectBroken, shareBrowser, site, WAITS_FOR_PICTURE } from "./harness";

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
  ["code that throws at start", "script-failed", arcade({ setup: "levels.load()" })],
  ["a picture that the loader needs", "missing-asset", arcade({ setup: WAITS_FOR_PICTURE })],
  [
    "an empty canvas under a mute button",
    "blank-screen",
    arcade({
      body: '<button aria-label="Mute" style="position:absolute;left:50%;top:60px;width:40px;height:40px">♪</button>',
      setup: "draw = () => pen.fillRect(0, 0, 480, 360)",
    }),
  ],
  ["a loader that waits for nothing", "stuck-loading", arcade({ setup: "ready = false" })],
  [
    "a missing script",
    "script-failed",
    '<title>Rocks</title><canvas width="480" height="360"></canvas><script src="/game.js"></script>',
  ],
  [
    "a script answered with a page",
    "bad-mime",
    {
      "/": '<canvas width="480" height="360"></canvas><script src="/game.js"></script>',
      "/game.js": "<!doctype html><p>Home",
    },
  ],
])("%s is broken: %s", (_, code, game) => expectBroken(game, code));

test("a file that never comes is named, and the failure has a clip", async () => {
  const { outcome, report, files } = await check(
    { "/": arcade({ setup: WAITS_FOR_PICTURE }), "/art.svg": () => {} },
    SHORT_LOAD,
  );
  expect(outcome).toBe("broken stuck-loading");
  expect(report.summary).toContain("art.svg");
  expect((await sharp(await files.read(report.clip)).metadata()).format).toBe("webp");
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

/** A still first screen with no words, which no input leaves. `more` runs in each of its frames. */
const logo = (setup, more = "") =>
  arcade({
    setup: `${setup}; canvas.onmousedown = canvas.onclick = () => start(); var play = draw; draw = () => {
      if (ready) return play();
      pen.fillStyle = "#333"; pen.fillRect(0, 0, 480, 360); pen.fillStyle = "#ddd"; pen.fillRect(200, 140, 80, 80); ${more}
    }`,
  });

test("a wordless loader that waits for a missing picture is broken", async () => {
  const { outcome, report } = await check(logo(WAITS_FOR_PICTURE));
  expect(outcome).toBe("broken missing-asset");
  expect(report.findings[0].details).toEqual([expect.stringMatching(/art\.svg: 404$/)]);
});

test("a still screen that does without its missing picture is not blamed on it", async () => {
  const { outcome, report } = await check(
    logo(
      'ready = false; var art = new Image(); art.src = "/art.svg"',
      'if (!art.naturalWidth) { pen.fillStyle = "#c33"; pen.fillRect(0, 0, 480, 130); }',
    ),
  );
  expect(outcome).toBe("inconclusive no-way-in");
  expect(report.findings[0].details).toContainEqual(expect.stringMatching(/art\.svg: 404$/));
});

test("a missing picture that play survives is degraded", async () => {
  const { outcome, report } = await check(arcade({ body: '<img src="/logo.png" alt="">' }));
  expect(outcome).toBe("degraded missing-asset");
  expect(report.summary).toContain("logo.png");
});
