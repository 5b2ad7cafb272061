import { expect, test } from "vitest";
import { arcade, startOnClick, webglGame } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

const quickly = (game) => check(game, { depth: "quick" });
const NEW_SKY = 'if (played === 1) colours.sky = "#383"';
const decisionsOf = ({ decisions }) => decisions.map(({ decision }) => decision);

test("a quick check stops at proof of play, and so misses a later fault", async () => {
  const { outcome, report } = await quickly(arcade({ eachFrame: "if (played > 420) boss.appear()" }));
  expect([outcome, report.depth, report.played.gameMs, report.reached]).toEqual([
    "playable",
    "quick",
    0,
    ["menu", "play"],
  ]);
});

test("a wrong guess that leads to a screen with no way out is taken back", async () => {
  const game = arcade({
    eachFrame: NEW_SKY,
    title: 'pen.fillStyle = "#fff"; pen.fillRect(200, 200, 80, 40); pen.fillRect(40, 310, 60, 30)',
    startInput: `${startOnClick(40, 310, 60, 30)}; canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
      if (state === "title" && x > 200 && x < 280 && y > 170 && y < 240) { colours.sky = "#a33"; start = () => {}; }
    })`,
  });
  const { outcome, report } = await quickly(game);
  expect([outcome, report.route.length]).toEqual(["playable", 1]);
  expect(decisionsOf(report)).toContain("Go back to another screen");
});

test("a console's wordless overlay is not play, and a start that needs two keys at once is found", async () => {
  const game = arcade({
    eachFrame: NEW_SKY,
    title: "",
    startInput: `var overlay = false, row = 0; addEventListener("keydown", ({ code }) => {
      if (code === "Enter") overlay = !overlay;
      if (overlay) row = (row + 3 + (code === "ArrowDown") - (code === "ArrowUp")) % 3;
      else setTimeout(() => held.KeyZ && held.KeyX && start());
    })`,
    setup: `rocks = []; var scene = draw; draw = () => {
      scene(); pen.fillStyle = "#888"; pen.fillRect(0, 0, 480, 20);
      if (overlay) { pen.fillRect(140, 100, 200, 120); pen.fillStyle = "#fff"; pen.fillRect(150, 110 + 40 * row, 14, 14); }
    }`,
  });
  const { outcome, report, inputs } = await quickly(game);
  expect([outcome, report.route.at(-1), inputs.toSorted()]).toEqual([
    "playable",
    "Press Z and X",
    ["ArrowLeft", "ArrowRight"],
  ]);
});

test("a name that a canvas asks for is typed, and choosing a hero is not play", async () => {
  const game = arcade({
    title:
      'write(named ? "Choose your hero" : "Enter your name", 120); write(named ? "ABCDEFG"[hero] : typed, 200)',
    startInput: `var typed = "", named = false, hero = 0; addEventListener("keydown", ({ key }) => {
      if (state !== "title") return;
      if (!named && key.length === 1) typed += key;
      if (named) hero = (hero + 7 + (key === "ArrowRight") - (key === "ArrowLeft")) % 7;
      if (key === "Enter" && named) start();
      if (key === "Enter" && typed.length > 2) named = true;
    })`,
  });
  const { outcome, report } = await quickly(game);
  expect([outcome, report.route]).toEqual(["playable", ['Type "robin" and press Enter', "Press Enter"]]);
});

test("moving the caret of a wordless text field is not play, and a name is typed there", async () => {
  const game = arcade({
    body: '<input id="field" style="position:absolute;opacity:0">',
    title: 'pen.fillStyle = "#fff"; pen.fillRect(100 + 20 * caret, 300, 12, 40)',
    startInput: `var caret = 5; field.focus(); field.onblur = () => state === "title" && field.focus();
      field.onkeydown = ({ key }) => {
        caret += (key === "ArrowRight") - (key === "ArrowLeft");
        if (key === "Enter" && field.value.length > 2) { start(); field.blur(); }
      }`,
  });
  const { outcome, report } = await quickly(game);
  expect([outcome, report.route]).toEqual(["playable", ['Type "robin" and press Enter']]);
});

test("a key that loses the game at once is taken back", async () => {
  const game = arcade({ setup: "start()", startInput: "", eachFrame: 'if (held.ArrowRight) state = "over"' });
  const { outcome, inputs } = await quickly(game);
  expect([outcome, inputs]).toEqual(["playable", ["ArrowLeft"]]);
});

test("a WebGL game's one control is found among many keys that change none of its calls", async () => {
  const { outcome, inputs } = await quickly(
    webglGame().replace("ArrowRight", "none").replace("ArrowLeft", "KeyS"),
  );
  expect([outcome, inputs]).toEqual(["playable", ["KeyS"]]);
});

const RULES = `var x = 240, rocks = [], held = {};
  function tick() {
    x = Math.max(20, Math.min(460, x + (held.ArrowRight ? 4 : 0) - (held.ArrowLeft ? 4 : 0)));
    rocks = Array.from({ length: 40 }, () => [Math.random() * 460, (performance.now() / 9 + Math.random() * 280) % 280]);
  }
  function paint(pen, { x, rocks }) {
    pen.fillStyle = "#123"; pen.fillRect(0, 0, 480, 360);
    pen.fillStyle = "#c96"; for (const rock of rocks) pen.fillRect(...rock, 20, 20);
    pen.fillStyle = "#6f9"; pen.fillRect(x - 20, 320, 40, 20);
  }`;
const withWorker = (page, worker) => ({
  "/": `<title>Rocks</title><canvas id="canvas" width="480" height="360"></canvas><script src="js/rules.js"></script><script>
    var worker = new Worker("js/worker.js");
    onkeydown = onkeyup = ({ code, type }) => worker.postMessage({ code, isDown: type === "keydown" });
    ${page}</script>`,
  "/js/rules.js": RULES,
  "/js/worker.js": `importScripts("rules.js"); postMessage("ready");
    addEventListener("message", ({ data }) => { held[data.code] = data.isDown; }); ${worker}`,
});

test.each([
  [
    "runs",
    withWorker(
      'worker.onmessage = ({ data }) => data.rocks && paint(canvas.getContext("2d"), data)',
      "setInterval(() => { tick(); postMessage({ x, rocks }); }, 16)",
    ),
  ],
  [
    "draws",
    withWorker(
      "var screenless = canvas.transferControlToOffscreen(); worker.postMessage({ screenless }, [screenless])",
      `addEventListener("message", ({ data: { screenless } }) => screenless && (function frame() {
        tick(); paint(screenless.getContext("2d"), { x, rocks }); requestAnimationFrame(frame);
      })())`,
    ),
  ],
])("a game that %s in a worker is played by twins", async (_, game) => {
  const { outcome, report, inputs } = await check(game);
  expect([outcome, report.method, inputs.toSorted()]).toEqual([
    "playable",
    "twin",
    ["ArrowLeft", "ArrowRight"],
  ]);
});

test("a policy that allows only the game's own workers is not set off by ours", async () => {
  const head = `<meta http-equiv="Content-Security-Policy" content="worker-src 'self'">`;
  const { outcome, report } = await quickly({
    "/": arcade({ head, setup: 'new Worker("/idle.js")' }),
    "/idle.js": "0",
  });
  expect([outcome, report.findings]).toEqual(["playable", []]);
});

test("a drawn cursor on a wordless menu is not play", async () => {
  const game = arcade({
    eachFrame: NEW_SKY,
    title: 'pen.fillStyle = "#fff"; pen.fillRect(40, 310, 60, 30); pen.fillRect(...cursor, 8, 8)',
    startInput: `var cursor = [0, 0]; canvas.onmousemove = (e) => { cursor = [e.offsetX, e.offsetY]; };
      ${startOnClick(40, 310, 60, 30)}`,
  });
  const { outcome, inputs } = await quickly(game);
  expect([outcome, inputs.toSorted()]).toEqual(["playable", ["ArrowLeft", "ArrowRight"]]);
});
