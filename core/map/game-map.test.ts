import { expect, test } from "vitest";
import { click, drag, idle, movePointer, pressKey } from "../input/gesture";
import { seededRandom } from "../maths/random";
import { conclusionsOf } from "./conclusions";
import { GameMap } from "./game-map";
import { isSidePlace } from "./places";

const [TITLE, OPTIONS, LEVEL] = ["A", "M", "Z"].map((grey) => grey.repeat(768));
const [LEFT, UP, DOWN, ENTER] = ["ArrowLeft", "ArrowUp", "ArrowDown", "Enter"].map((key) => pressKey(key));
const PLAY = { type: "play", keepsRoute: false };

function trial(gesture, seen = {}, intent = {}): any {
  const usual = {
    gesture,
    before: idle(60),
    after: idle(90),
    changed: { x: 0, y: 0, width: 32, height: 32 },
    cells: 4,
    proof: { kind: "single" },
    held: true,
    lasting: true,
    goneCues: [],
    views: [LEVEL, LEVEL],
  };
  return {
    type: "trial",
    move: gesture,
    intent,
    seen: seen && { ...usual, ...seen },
    nulls: { differed: 0, total: 9 },
  };
}
const step = (gesture, from, to) => trial(gesture, { newScene: true, views: [from, to] });
const thrice = (entry) => [entry, entry, entry];

test("three effects prove play, and two do not", () => {
  expect(GameMap.of([...thrice(trial(LEFT)), PLAY]).proved).toMatchObject({ confidence: 99 });
  expect(GameMap.of([trial(LEFT), trial(LEFT), PLAY] as any).proved).toBeNull();
});

test.each([
  ["did not hold up", { held: false }],
  ["lost the game", { saysOver: true }],
  ["only opened a window", { leaves: true }],
])("effects that %s prove nothing", (_, seen) => {
  expect(GameMap.of([...thrice(trial(LEFT, seen)), PLAY]).proved).toBeNull();
});

test.each([
  ["a click that flashes", false, click({ x: 9, y: 9 })],
  ["a drag that only flashes its button", false, drag({ x: 9, y: 9 }, { x: 200, y: 9 })],
  ["a drag whose piece springs back", true, drag({ x: 9, y: 9 }, { x: 30, y: 30 })],
  ["a click that fires elsewhere", true, click({ x: 200, y: 9 })],
])("%s proves play: %s", (_, proves, gesture) => {
  const map = GameMap.of([...thrice(trial(gesture, { lasting: false })), PLAY]);
  expect(map.proved !== null).toBe(proves);
});

test.each([
  [
    "a move that changes only what is under the pointer",
    false,
    movePointer({ x: 200, y: 9 }, { x: 9, y: 9 }),
  ],
  ["a move that steers something elsewhere", true, movePointer({ x: 200, y: 200 }, { x: 9, y: 200 })],
  ["a drag that only lights up where it ends", false, drag({ x: 200, y: 9 }, { x: 9, y: 9 })],
  ["a drag that carries a piece", true, drag({ x: 30, y: 30 }, { x: 9, y: 9 })],
])("%s proves play: %s", (_, proves, gesture) => {
  expect(GameMap.of([...thrice(trial(gesture)), PLAY]).proved !== null).toBe(proves);
});

test("keys that only move a ring between buttons that flashed are no play, and keys that move something else are", () => {
  const button = (x) => ({ x, y: 600, width: 160, height: 48 });
  const flashes = [400, 600].map((x) =>
    trial(click({ x, y: 620 }), { lasting: false, changed: button(x - 80) }),
  );
  const proves = (changed) =>
    GameMap.of([...flashes, ...thrice(trial(LEFT, { changed })), PLAY]).proved !== null;
  expect([proves(button(320)), proves({ x: 320, y: 300, width: 64, height: 48 })]).toEqual([false, true]);
});

test("after up and down, a key that changes more than they do has chosen a row, and one that changes less has not", () => {
  const afterSpace = (width) => {
    const space = trial(pressKey("Space"), { changed: { x: 0, y: 0, width, height: 32 } });
    const { proved, route } = GameMap.of([trial(UP), trial(DOWN), space, PLAY]);
    return [proved !== null, route.steps];
  };
  expect([afterSpace(400), afterSpace(16)]).toEqual([
    [false, ["Press Space"]],
    [true, []],
  ]);
});

test("what worked before a step is not carried to the next screen", () => {
  const map = GameMap.of([trial(UP), trial(DOWN), step(ENTER, TITLE, LEVEL), trial(LEFT), PLAY]);
  expect([map.proved, map.route.steps, map.here.id]).toEqual([null, ["Press Enter"], 1]);
});

test("a screen that is met again is the same place, and its known exit is not taken twice", () => {
  const [options, back] = [click({ x: 9, y: 9 }), click({ x: 90, y: 90 })];
  const map = GameMap.of([step(options, TITLE, OPTIONS), step(back, OPTIONS, TITLE)]);
  expect([map.here.id, map.places.map(isSidePlace)]).toEqual([0, [false, true]]);
  expect([map.rulesOut(options, false), map.rulesOut(back, false)]).toEqual([true, false]);
});

test("a key that only goes to and fro between two screens never becomes a control", () => {
  const space = pressKey("Space");
  const toAndFro = [step(space, TITLE, OPTIONS), step(space, OPTIONS, TITLE)];
  expect(GameMap.of([...thrice(toAndFro).flat(), PLAY]).proved).toBeNull();
});

test("a key that opens and closes an overlay is left alone on later screens", () => {
  const map = GameMap.of([
    step(ENTER, TITLE, OPTIONS),
    step(ENTER, OPTIONS, TITLE),
    step(pressKey("KeyZ"), TITLE, LEVEL),
  ]);
  expect([map.here.id, map.rulesOut(ENTER, false)]).toEqual([2, true]);
});

test("a return puts the route back as it was at that place", () => {
  const map = GameMap.of([
    step(ENTER, TITLE, OPTIONS),
    step(UP, OPTIONS, LEVEL),
    { type: "return", place: 1 },
  ]);
  expect([map.here.id, map.route.steps]).toEqual([1, ["Press Enter"]]);
});

test("a detour leaves no control behind, and still shows that the game lives", () => {
  const map = GameMap.of([{ type: "detour", entries: [trial(LEFT), trial(UP)] }]);
  expect([map.counts.effects, map.ledger.counted(), map.showsLife]).toEqual([0, [], true]);
});

test("any log gives the same conclusions after it has been saved, and is not changed by being read", () => {
  const entries = [
    trial(LEFT),
    trial(UP, null),
    trial(DOWN, { undoesLast: true }),
    step(ENTER, TITLE, LEVEL),
    step(UP, LEVEL, TITLE),
    { type: "return", place: 0 },
    { type: "cue", ref: "play", result: "lingers" },
    { type: "doubt" },
    PLAY,
  ];
  const random = seededRandom(7);
  for (let round = 0; round < 200; round++) {
    const log = Array.from({ length: 20 }, () => entries[Math.floor(random() * entries.length)]);
    const saved = JSON.stringify(log);
    expect(conclusionsOf(GameMap.of(log), false)).toEqual(
      conclusionsOf(GameMap.of(JSON.parse(saved)), false),
    );
    expect(JSON.stringify(log)).toBe(saved);
  }
});
