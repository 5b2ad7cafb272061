import { expect, test } from "vitest";
import { decodePicture } from "@/server/agent/vision/picture";
import { arcade, startOnClick } from "../fixtures/arcade";
import { check, shareBrowser, site } from "./harness";

shareBrowser();

const FOOTER = '<p style="color:#fff;height:900px">Like it? Play it on itch.io</p>';
const inPlay = (playInput, more = {}) =>
  arcade({ setup: 'state = "play"', startInput: "", playInput, ...more });
/** It answers only to a press and a release on one secret pixel. */
const HIDDEN_CONTROL = "canvas.onclick = (e) => { if (e.offsetX === 7 && e.offsetY === 7) shipX += 9; }";

test("a game that is played with the wheel is playable, whatever its footer says", async () => {
  const wheel = "canvas.onwheel = (e) => { shipX = 20 + ((shipX + 420 + e.deltaY / 4) % 440); }";
  const { outcome, report } = await check(inPlay(wheel, { body: FOOTER }));
  expect([outcome, report.method, report.controls[0].kind]).toEqual(["playable", "twin", "wheel"]);
  expect(report.reached).toEqual(["play"]);
});

test("a start button that also opens a pop-up starts the game", async () => {
  const body = `<button style="position:fixed;top:180px;left:480px" onclick="window.open('https://ads.example/'); this.remove(); start()">Start</button>`;
  const { outcome, report } = await check(arcade({ body, title: "", startInput: "" }));
  expect([outcome, report.route, report.reached]).toEqual(["playable", ['Click "Start"'], ["menu", "play"]]);
});

test("a game that answers only to a drag from a small thing is playable", async () => {
  const game = inPlay(
    `var ball = { x: 70, y: 90 }, grabbed;
    canvas.onpointerdown = (e) => { grabbed = Math.hypot(e.offsetX - ball.x, e.offsetY - ball.y) < 14 && "still"; };
    canvas.onpointermove = () => { grabbed &&= "moved"; };
    canvas.onpointerup = () => { if (grabbed === "moved") ball = { x: 40 + ((ball.x + 97) % 380), y: 40 + ((ball.y + 41) % 120) }; grabbed = false; }`,
    {
      setup:
        'state = "play"; rocks = []; var scene = draw; draw = () => { scene(); pen.fillStyle = "#fff"; pen.fillRect(ball.x - 10, ball.y - 10, 20, 20); }',
    },
  );
  const { outcome, report } = await check(game);
  expect([outcome, report.controls[0].kind]).toEqual(["playable", "drag"]);
});

test("wrong guesses are no witness: the run is inconclusive, and its picture marks them", async () => {
  const { outcome, report, files } = await check(inPlay(HIDDEN_CONTROL, { body: FOOTER }));
  expect(outcome).toBe("inconclusive no-way-in");
  const { pixels } = await decodePicture((await files.read(report.findings[0].evidence[0]))!);
  const isMark = (at) => at % 3 === 0 && pixels[at]! > 200 && pixels[at + 1]! < 110 && pixels[at + 2]! > 80;
  expect(pixels.filter((_, at) => isMark(at)).length).toBeGreaterThan(1000);
});

test("the same game is broken if it played before, or if no press gets to its listener", async () => {
  const game = await site({ "/": inPlay("canvas.onclick = () => { shipX = 20 + ((shipX + 45) % 440); }") });
  const { files: baseline } = await check(game);
  game.pages["/"] = inPlay(HIDDEN_CONTROL);
  expect((await check(game, { baseline })).outcome).toBe("broken input-dead");
  const cover = '<div style="position:fixed;inset:0"></div>';
  expect((await check(inPlay(HIDDEN_CONTROL, { body: cover }))).outcome).toBe("broken input-dead");
});

test("a game whose frame never gets the focus is focus-lost", async () => {
  const inner = await site(
    { "/": arcade({ setup: 'state = "play"; addEventListener("mousedown", (e) => e.preventDefault())' }) },
    "localhost",
  );
  const { outcome } = await check(`<iframe src="${inner.url}" width="600" height="420"></iframe>`);
  expect(outcome).toBe("broken focus-lost");
});

const menu = (onEnter) =>
  arcade({
    title:
      '["New game", "Options", "Language", "Credits"].forEach((row, at) => write(at === chosen ? "> " + row + " <" : row, 150 + 40 * at))',
    startInput: `var chosen = 0; addEventListener("keydown", ({ code }) => {
      if (state !== "title") return;
      chosen = (chosen + 4 + (code === "ArrowDown") - (code === "ArrowUp")) % 4;
      if (code === "Enter" && chosen === 0) { ${onEnter} }
    })`,
  });

test("moving about a menu is not play", async () => {
  const dead = await check(menu(""));
  expect([dead.outcome, dead.report.reached]).toEqual(["inconclusive no-way-in", ["menu"]]);
  const working = await check(menu("start()"));
  expect([working.outcome, working.report.reached]).toEqual(["playable", ["menu", "play"]]);
});

test("our own click on a wordless Exit button is no freeze", async () => {
  const game = arcade({
    title: 'pen.fillStyle = "#fff"; pen.fillRect(200, 200, 80, 40); pen.fillRect(40, 310, 60, 30)',
    startInput: `${startOnClick(40, 310, 60, 30)}; canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
      if (state === "title" && x > 200 && x < 280 && y > 170 && y < 240) { running = false; start = () => {}; }
    })`,
  });
  const { outcome, report } = await check(game);
  expect(outcome).toBe("playable");
  expect(report.decisions.map(({ decision }) => decision)).toContain("Go back to before a click");
});

test("play whose last test runs out of time is not a pass", async () => {
  const { outcome } = await check(arcade(), { limitsMs: { exploration: 1 } });
  expect(outcome).toBe("inconclusive end-unclear");
});
