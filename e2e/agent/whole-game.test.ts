import { expect, test } from "vitest";
import { arcade } from "../fixtures/arcade";
import { wholeGame } from "../fixtures/whole-game";
import { checkWhole as check, replay, shareBrowser, site } from "./harness";

shareBrowser();

const FIRING = {
  setup:
    'var stiff = false; held = new Proxy({}, { get: (keys, key) => keys[key] && (key === "Space" || !stiff) })',
  eachFrame: "if (held.Space) score++",
};

test("a healthy game is paused, lost, started again and played to its next level", async () => {
  const { outcome, report } = await check(wholeGame());
  expect(outcome).toBe("playable");
  expect(report.reached).toEqual(["menu", "play", "paused", "resumed", "ended", "restarted", "next-level"]);
  expect(report.coverage.code).toBeGreaterThan(0.8);
  const { screens, moves } = report.map;
  const named = moves.map(({ from, to, label }) => `${screens[from].label} > ${screens[to].label}: ${label}`);
  expect(named).toEqual(
    expect.arrayContaining([
      "First screen > Play: Press Space",
      "Play > Paused: Press P",
      "Game over > Play: Press Space",
    ]),
  );
});

test("a fault comes with its fewest steps, replays, and is known for fixed in the next build", async () => {
  const served = await site({ "/": wholeGame({ resume: "" }) });
  const broken = await check(served);
  expect(broken.outcome).toBe("broken cannot-resume");
  expect(broken.report.findings[0].steps).toEqual(["Press Space", "Press P 2 times"]);
  expect(broken.report.clip).toBe("clip.webp");
  expect((await replay(served, broken.files)).outcome).toBe("same");

  served.pages["/"] = wholeGame();
  expect((await replay(served, broken.files)).summary).toBe("The same inputs no longer show the fault.");
  const { outcome, report } = await check(served, { latest: broken.files });
  expect([outcome, report.earlierFaults.map(({ code, status }) => `${code} ${status}`)]).toEqual([
    "playable",
    ["cannot-resume fixed"],
  ]);
});

test("an error that ends play under a loop that still animates names its line", async () => {
  const nextLevel =
    'state = "between"; setTimeout(function build() { levels[level].open(); state = "play"; }, 300)';
  const { outcome, report } = await check(wholeGame({ nextLevel, setup: "var levels = []" }));
  expect(outcome).toBe("broken crashed");
  expect(report.findings[0].stack[0].function).toBe("build");
});

test.each([
  ["a restart that does nothing", "broken cannot-restart", { restart: "" }],
  [
    "a second game that takes no input",
    "broken cannot-restart",
    { restart: "begin(); held = new Proxy({}, { get: () => false }); rested = -1e9" },
  ],
  [
    "a loader between levels that never ends",
    "broken soft-lock",
    { nextLevel: 'state = "between"; ready = false' },
  ],
  [
    "a player who falls out of the world",
    "broken soft-lock",
    {
      nextLevel: "falling ||= 1",
      setup:
        "var falling = 0; pen.fillRect = ((fill) => (x, y, w, h) => fill(x, y === 320 ? y + falling : y, w, h))(pen.fillRect.bind(pen))",
      eachFrame: "if (falling) { falling += 40; rested = 0; }",
    },
  ],
  [
    "a score that stops being a number",
    "degraded bad-value",
    { nextLevel: "level++; shipX = 20; score += level.bonus" },
  ],
  [
    "a timer that each new game adds",
    "degraded restart-differs",
    {
      setup:
        "var first = begin; begin = () => { first(); setInterval(() => { if (state === 'play') score++; }, 200); }",
    },
  ],
  [
    "a next level that takes no input",
    "broken soft-lock",
    { nextLevel: "level++; shipX = 20; held = new Proxy({}, { get: () => false }); rested = -1e9" },
  ],
  [
    "a loop that each pause adds",
    "degraded resume-differs",
    { resume: 'state = "play"; requestAnimationFrame(frame)' },
  ],
  [
    "a ship that fires and cannot be steered in the second game",
    "degraded restart-differs",
    { ...FIRING, restart: "begin(); stiff = true" },
  ],
  [
    "a ship that fires and cannot be steered after a pause",
    "degraded resume-differs",
    { ...FIRING, resume: 'state = "play"; stiff = true' },
  ],
  [
    "a timer that a pause stops for good, while the keys still draw",
    "degraded resume-differs",
    {
      setup: `var beat = setInterval(frame, 16); running = false;
        addEventListener("keydown", (e) => { if (state === "play" && e.code.startsWith("Arrow")) frame(); })`,
      pause: 'state = "paused"; clearInterval(beat); draw()',
      resume: 'state = "play"; draw()',
    },
  ],
  [
    "a speed that is not reset",
    "degraded restart-differs",
    { setup: "var pace = 0.4", eachFrame: "rested += pace - 1; pace *= 1.003" },
  ],
  ["a silent stop in a game that says so when it ends", "broken soft-lock", { nextLevel: "running = false" }],
  [
    "a key that scrolls the game away",
    "degraded page-scrolls",
    { body: '<div style="height:3000px"></div>', eachFrame: "if (held.ArrowDown) score++" },
  ],
])("%s is %s", async (_, outcome, parts) => {
  expect((await check(wholeGame(parts))).outcome).toBe(outcome);
});

test.each([
  ["an error that play outlives", { nextLevel: "level++; shipX = 20; setTimeout(() => trophy.show())" }],
  [
    "a slow loader between levels",
    {
      nextLevel:
        'state = "between"; ready = false; setTimeout(() => { ready = true; state = "play"; shipX = 20; }, 8000)',
    },
  ],
  [
    "a timer that is left over and does nothing",
    { setup: "var first = begin; begin = () => { first(); setInterval(() => {}, 200); }" },
  ],
  [
    "a first game that has an opening, which the next ones skip",
    { setup: "var opening = 600", eachFrame: "if (opening-- > 0) rested = 0" },
  ],
  [
    "a ship that fires during the countdown before the second game",
    { ...FIRING, restart: "begin(); stiff = true; setTimeout(() => { stiff = false; }, 3500)" },
  ],
  [
    "a win that stands still, in words of its own",
    { nextLevel: 'state = "home"; draw = () => write("Safely home", 180)' },
  ],
  [
    "a countdown after a pause",
    { resume: 'state = "counting"; setTimeout(() => { state = "play"; }, 3000)' },
  ],
])("%s raises no alarm", async (_, parts) => {
  expect((await check(wholeGame(parts))).outcome).toBe("playable");
});

test("what must always hold is checked, and an expression that gives no value is named", async () => {
  const inputSchema = { controls: [], always: ["level < 2", "nobody.lives > 0"] };
  const { outcome, report, files } = await check(wholeGame(), { inputSchema });
  expect([outcome, report.findings[0].details]).toEqual(["broken invariant-failed", ["level < 2"]]);
  expect(JSON.parse(Buffer.from(await files.read("evidence.json")).toString()).tour.unanswered).toEqual([
    "nobody.lives > 0",
  ]);
});

test("a purchase that comes up under the pointer in the middle of play is not clicked", async () => {
  const served = await site({
    "/": arcade({
      body: `<button id="offer" hidden style="position:fixed;left:272px;top:20px;width:480px;height:360px" onmousedown="fetch('/bought')">Buy 5 lives $1.99</button>`,
      playInput:
        "var clicks = 0; canvas.onmousedown = () => { shipX = 20 + (shipX + 50) % 440; if (++clicks === 10) offer.hidden = false; }",
    }),
  });
  const evidence = JSON.parse(
    Buffer.from(await (await check(served)).files.read("evidence.json")).toString(),
  );
  expect(evidence.tour.coverage.places).toBeGreaterThan(0);
  expect(served.requests).not.toContain("/bought");
});
