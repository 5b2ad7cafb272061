import { expect, test } from "vitest";
import { arcade, BOARD_GAME, CATCHING_GAME, DRAG_AND_DROP_GAME, startOnClick } from "../fixtures/arcade";
import { checkWhole as check, PICTURE, shareBrowser, WAITS_FOR_PICTURE } from "./harness";

shareBrowser();

test("a game that goes blank only on our own clock raises no alarm", async () => {
  // Only the virtual clock gives two readings that are exactly alike across a busy loop.
  const setup = `var before = performance.now(); for (var n = 0; n < 3e6; n++) Math.sin(n);
    if (performance.now() - before < 0.5) setTimeout(() => { draw = () => pen.clearRect(0, 0, 480, 360); start = () => {}; }, 1500)`;
  const game = arcade({
    setup,
    title: 'pen.fillStyle = "#fff"; pen.fillRect(70, 300, 26, 22)',
    startInput: startOnClick(70, 300, 26, 22),
  });
  expect((await check(game)).outcome).toBe("inconclusive unconfirmed");
});

const WASM = Buffer.from([0, 97, 115, 109, 1, 0, 0, 0]);

test("the noise of a healthy page raises no alarm", async () => {
  const { outcome, report } = await check({
    "/": arcade({
      // The game's own things, under names that the browser uses too.
      body: "<script>Map = { width: 9 }; var Set = [], Node = 0; class Animation {} class Element {}</script>",
      // Blocked analytics, ads and fonts; a script with a local fallback; and no favicon.
      head: `<script async src="https://www.google-analytics.com/analytics.js"></script>
        <script async src="https://ads.example/show.js"></script>
        <link rel="stylesheet" href="https://fonts.example/font.css"><link rel="icon" href="/favicon.ico">
        <script src="https://cdn.example/helper.min.js"></script>
        <script>window.helper || document.write('<script src="/helper.js"><\\/script>')</script>
        <script>console.error("A harmless complaint"); tracker.send()</script>`,
      // Sound that waits for a gesture, and wasm with the wrong type and a fallback.
      setup: `new Audio().play(); new AudioContext().resume(); ready = false;
        WebAssembly.instantiateStreaming(fetch("/game.wasm"))
          .catch(async () => WebAssembly.instantiate(await (await fetch("/game.wasm")).arrayBuffer()))
          .then(() => { ready = helper; })`,
    }),
    "/helper.js": "window.helper = true",
    "/game.wasm": (response) =>
      response.writeHead(200, { "content-type": "application/octet-stream" }).end(WASM),
  });
  expect(outcome).toBe("playable");
  expect(report.findings.map(({ severity }) => severity)).not.toContain("warning");
  expect(report.log.map(({ text }) => text)).toContain("A harmless complaint");
});

test.each([
  [
    "a pre-roll ad",
    arcade({
      body: '<div id="preroll" style="position:fixed;inset:0;background:#a22;color:#fff">Your game follows</div>',
      setup: "ready = false; setTimeout(() => { ready = true; preroll.remove(); }, 15000)",
    }),
  ],
  [
    "a dark art style",
    arcade({ setup: 'colours = { sky: "#000", rock: "#080808", ship: "#101014", text: "#141414" }' }),
  ],
  ["a game over and a restart", arcade({ eachFrame: 'if (played > 300) state = "over"' })],
  [
    "a ship that is lost without a word, sooner or later as it is flown",
    arcade({
      setup: "var hull = 900",
      eachFrame:
        'if ((hull -= held.ArrowLeft || held.ArrowRight ? 3 : 1) < 0) { state = "lost"; colours.ship = colours.sky; start = () => {}; }',
    }),
  ],
  ["a catching game that is soon lost for good", CATCHING_GAME],
  [
    "a game that ends by stopping its loop, sooner or later as it is played",
    arcade({
      setup: "var hull = 240",
      eachFrame: "if ((hull -= held.ArrowLeft || held.ArrowRight ? 3 : 1) < 0) running = false",
    }),
  ],
  ["a puzzle worked by drag and drop", DRAG_AND_DROP_GAME],
  [
    "a game that fails only on a press at its very centre",
    arcade({
      setup: 'state = "play"',
      playInput: `canvas.onmousedown = (e) => {
          if (e.offsetX === 240 && e.offsetY === 180) draw = () => aim.normalise();
          shipX = 20 + ((shipX + 45) % 440);
        }`,
    }),
  ],
  [
    "a turn-based game that runs out of moves without a word",
    `${BOARD_GAME}<script>for (const cell of board.children)
        cell.onclick = () => { if (turn < 24) cell.textContent = "ABCDEFG"[turn++ % 7]; }</script>`,
  ],
  [
    "a game with one rare key that is soon lost for good",
    arcade({
      setup: 'state = "play"',
      playInput: `onkeydown = (e) => {
          if (e.code === "KeyC" && played < 600) { played = 0; shipX = 20 + ((shipX + 45) % 440); }
        }`,
    }),
  ],
  [
    "a bird that is on the ground within a second",
    arcade({
      setup: 'state = "play"; var lift = 50',
      eachFrame: 'if (--lift < 0) state = "over"',
      startInput: "",
      playInput: `onkeydown = (e) => {
          if (e.code === "Space" && state === "play") { lift = 50; shipX = 20 + ((shipX + 45) % 440); }
        }`,
    }),
  ],
  [
    "a game whose way in is below the window's edge",
    arcade({
      title: "",
      startInput: "",
      body: `<h1 style="color:#fff">Start game</h1>
          <p style="margin-top:600px"><button onclick="start(); this.remove(); scrollTo(0, 0)">Red rocket</button></p>`,
    }),
  ],
  [
    "a game whose ending is a picture, with a small button that nothing sets off",
    arcade({
      setup: 'state = "play"',
      eachFrame: 'if (played > 400) { state = "lost"; colours.ship = colours.sky; }',
      startInput: `canvas.addEventListener("click", (e) => {
          if (Math.abs(e.offsetX - 275) < 15 && Math.abs(e.offsetY - 325) < 15) { start(); colours.ship = "#6f9"; }
        })`,
    }),
  ],
  [
    "a game over that stops the loop for good",
    arcade({ eachFrame: 'if (played > 420) { state = "over"; running = false; }' }),
  ],
  [
    "a game that polls the clock in a loop",
    arcade({ setup: "for (const until = Date.now() + 50; Date.now() < until; );" }),
  ],
])("%s is playable", async (_, game) => {
  expect((await check(game)).outcome).toBe("playable");
});

test("a still, turn-based game is playable, and another cell that works is not called a restart", async () => {
  const { outcome, report } = await check(BOARD_GAME);
  expect([outcome, report.reached]).toEqual(["playable", ["play"]]);
});

test("a loop that stops only after some moves is neither broken nor playable", async () => {
  const { outcome } = await check(
    arcade({ setup: "var moves = 0", eachFrame: "if (held.ArrowLeft && ++moves > 80) running = false" }),
  );
  expect(outcome).toBe("inconclusive unconfirmed");
});

test("a slow load is waited for while it makes progress", async () => {
  const trickle = (response) => {
    response.writeHead(200, { "content-type": "image/svg+xml" });
    let chunks = 0;
    const timer = setInterval(
      () => (++chunks < 24 ? response.write(" ".repeat(2000)) : response.end(PICTURE)),
      500,
    );
    response.on("close", () => clearInterval(timer));
  };
  const { outcome } = await check(
    { "/": arcade({ setup: WAITS_FOR_PICTURE }), "/art.svg": trickle },
    { limitsMs: { load: 8000 } },
  );
  expect(outcome).toBe("playable");
});

test("a game that only our own clock stops is playable", async () => {
  const needsRealTime = `ready = false; const began = new File([], "").lastModified, ours = performance.now();
    setTimeout(() => { ready = Math.abs(new File([], "").lastModified - began - (performance.now() - ours)) < 400; }, 900)`;
  const { outcome } = await check(arcade({ setup: needsRealTime }));
  expect(outcome).toBe("playable");
});

test.each([
  ["a 429", "bot-wall", { "/": (response) => response.writeHead(429).end("Slow down") }],
  ["a bot wall", "bot-wall", "<title>Just a moment...</title><p>Verify you are human</p>"],
  [
    "a sign-in form",
    "login-wall",
    '<title>Rocks</title><form><input name="user"><input type="password"><button>Sign in</button></form>',
  ],
  [
    "a page that is no game",
    "no-game",
    '<title>Soup</title><h1>Leek soup</h1><p>Slice the leeks.</p><details><summary>More</summary>Boil.</details><a href="/next">Next</a>',
  ],
  [
    "a download",
    "no-game",
    {
      "/": (response) =>
        response.writeHead(200, { "content-disposition": "attachment; filename=game.bin" }).end("x"),
    },
  ],
])("%s is inconclusive: %s", async (_, code, game) => {
  const { outcome, report } = await check(game);
  expect(outcome).toBe(`inconclusive ${code}`);
  expect(report.scores.overall).toBeNull();
});
