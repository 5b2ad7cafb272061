import { describe, expect, test } from "vitest";
import { arcade, startOnClick } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

async function under(condition, page) {
  const { report, outcome } = await check(page, { depth: "quick", circumstances: { condition } });
  return { outcome, codes: report.findings.map(({ code }) => code), summary: report.summary };
}

const withButton = (startInput) => ({ title: 'write("Start", 240)', startInput });
const keysBy = (name, left, right) =>
  `for (const type of ["keydown", "keyup"]) addEventListener(type, (e) => {
    if (e.${name} === ${left}) held.ArrowLeft = type === "keydown";
    if (e.${name} === ${right}) held.ArrowRight = type === "keydown";
  })`;
const NAMES_WASD = 'write("WASD to move", 200); write("Press Space to start", 240)';
const LETS_GO = "onblur = () => { held = {}; };";
const WALL_CLOCK = { eachFrame: 'if (Date.now() - (window.began ??= Date.now()) > 50000) state = "over"' };

describe("hidpi", () => {
  const paddle = (scale) =>
    arcade({
      setup: 'state = "play"',
      playInput: `canvas.onmousemove = (e) => { shipX = e.offsetX * ${scale}; }`,
    });

  test.each([
    ["a button that is hit at any density", arcade(withButton(startOnClick(190, 210, 100, 40))), "playable"],
    [
      "a button that is looked for in device pixels",
      arcade(
        withButton(startOnClick(190, 210, 100, 40).replaceAll("e.offsetX", "e.offsetX * devicePixelRatio")),
      ),
      "broken density-dependent",
    ],
    [
      "a paddle that is off only at 3x",
      paddle("(devicePixelRatio > 2 ? 2 : 1)"),
      "degraded density-dependent",
    ],
  ])("%s", async (_, page, outcome) => {
    expect((await under("hidpi", page)).outcome).toBe(outcome);
  });
});

describe("non-latin-keyboard", () => {
  test.each([
    ["code", '"KeyA"', '"KeyD"', "playable", "The game loads"],
    ["key", '"a"', '"d"', "broken layout-dependent", "Russian keyboard,"],
    ["keyCode", 65, 68, "degraded layout-dependent", "AZERTY keyboard,"],
  ])("a game that reads %s", async (name, left, right, outcome, words) => {
    const page = arcade({ title: NAMES_WASD, playInput: keysBy(name, left, right) });
    expect(await under("non-latin-keyboard", page)).toMatchObject({
      outcome,
      summary: expect.stringContaining(words),
    });
  });

  test("a game in which words are typed may ask for its own alphabet", async () => {
    const playInput = "onkeydown = ({ key }) => { if (/^[a-z]$/.test(key)) shipX = (shipX + 37) % 440; }";
    expect((await under("non-latin-keyboard", arcade({ title: NAMES_WASD, playInput }))).outcome).toBe(
      "playable",
    );
  });
});

describe("app-switch", () => {
  test.each([
    ["lets go of its keys", { setup: LETS_GO }, []],
    [
      "pauses with no word, until a click",
      {
        setup: `${LETS_GO} addEventListener("blur", () => { state = "rest"; }); onclick = () => { state = "play"; }`,
      },
      [],
    ],
    ["keeps a key down, and counts the time away", WALL_CLOCK, ["stuck-key", "time-leap"]],
    [
      "stops its sound for good",
      {
        setup: `${LETS_GO} var sound = new AudioContext(); document.onvisibilitychange = () => document.hidden && sound.suspend()`,
      },
      ["no-audio"],
    ],
    [
      "never starts its loop again",
      { setup: "onblur = () => { held = {}; running = false; }" },
      ["cannot-resume"],
    ],
  ])("a game that %s", async (_, options, codes) => {
    expect((await under("app-switch", arcade(options))).codes).toEqual(codes);
  });
});

describe("resize", () => {
  const buttonAt = (box) =>
    arcade({
      setup: 'state = "play"; var first = canvas.getBoundingClientRect()',
      playInput: `onmousedown = (e) => { if (Math.abs(e.clientX - ${box}.x - 240) < 100) shipX = (shipX + 70) % 440; }`,
    });

  test.each([
    ["asks where its canvas is", buttonAt("canvas.getBoundingClientRect()"), "playable"],
    ["remembers where its canvas was", buttonAt("first"), "degraded resize-failed"],
    [
      "throws when the screen is upright",
      arcade({ eachFrame: "if (innerHeight > innerWidth) upright()" }),
      "broken resize-failed",
    ],
  ])("a game that %s", async (_, page, outcome) => {
    expect((await under("resize", page)).outcome).toBe(outcome);
  });
});

describe("gamepad", () => {
  const title = 'write("Arrows or gamepad", 200); write("Press Space to start", 240)';
  const setup = 'var hasPad; addEventListener("gamepadconnected", () => { hasPad = true; })';

  test.each([
    ["reads the stick", "shipX += 4 * (navigator.getGamepads()[0]?.axes[0] ?? 0)", "playable"],
    [
      "expects the pad to stay",
      "if (hasPad) shipX += 4 * navigator.getGamepads()[0].axes[0]",
      "broken gamepad-failed",
    ],
    ["names a gamepad and reads none", "", "degraded gamepad-failed"],
  ])("a game that %s", async (_, eachFrame, outcome) => {
    expect((await under("gamepad", arcade({ title, setup, eachFrame }))).outcome).toBe(outcome);
  });
});

describe("two fingers", () => {
  const stickAndButton = (fingers) =>
    arcade({
      head: '<meta name="viewport" content="width=device-width"><style>canvas { width: 400px; touch-action: none }</style>',
      setup: 'state = "play"; var push = 0',
      eachFrame: "shipX += push",
      playInput: `for (const type of ["touchstart", "touchmove", "touchend"]) canvas.addEventListener(type, (e) => {
        push = 0;
        for (const { clientX: x, clientY: y } of ${fingers}) {
          if (y > 200 && x < 220) push = Math.sign(Math.round((x - 76) / 20));
          if (y > 200 && x > 290 && type === "touchstart") rocks.push({ x: shipX, y: 100 });
        }
      })`,
    });

  test.each([
    ["every finger", "e.touches", "playable"],
    ["the first finger alone", "[...e.touches].slice(0, 1)", "degraded one-finger"],
  ])("a game that reads %s", async (_, fingers, outcome) => {
    expect((await under("touch", stickAndButton(fingers))).outcome).toBe(outcome);
  });
});
