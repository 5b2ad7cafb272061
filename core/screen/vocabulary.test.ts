import fc from "fast-check";
import { expect, test } from "vitest";
import {
  isPurchase,
  meaningOfLabel,
  namedControls,
  readPrompt,
  saysGameOver,
  saysLoading,
} from "./vocabulary";

test.each([
  ["PLAY!", "start"],
  ["> Start Game <", "start"],
  ["S T A R T", "start"],
  ["ＳＴＡＲＴ", "start"],
  ["スタート", "start"],
  ["▶", "start"],
  ["Play again?", "restart"],
  ["New Game", "onward"],
  ["Level 1", "onward"],
  ["PLAYER vs COM.", "onward"],
  ["Start/Pause", "start"],
  ["How to play", null],
  ["Play music", null],
  ["Player", null],
])("the label %s means %s", (label, meaning) => {
  expect(meaningOfLabel(label)).toBe(meaning);
});

test.each([
  ["Press N to start a new game", { meaning: "start", keys: ["KeyN"], click: false }],
  ["press [SPACE] or click to play", { meaning: "start", keys: ["Space"], click: true }],
  ["Tap anywhere to begin", { meaning: "start", keys: [], click: true }],
  ["Click to Startl", { meaning: "start", keys: [], click: true }],
  ["Hit Enter to play again", { meaning: "restart", keys: ["Enter"], click: false }],
  ["PRESS START", { meaning: "start", keys: ["Space", "Enter", "KeyZ", "KeyX"], click: true }],
  ["Press 1 for a single player game", { meaning: "start", keys: ["Digit1"], click: false }],
  ["Press F5 to restart", null],
  ["Press Space to jump", null],
])("the prompt %s", (text, prompt) => {
  expect(readPrompt(text)).toEqual(prompt);
});

test("instructions name keys, but not those for sound or pause", () => {
  expect(namedControls("Use WASD to move, press E to dig, press M to mute")).toEqual([
    "KeyA",
    "KeyD",
    "KeyW",
    "KeyS",
    "KeyE",
  ]);
  expect(namedControls("Press a button on the left")).toEqual([]);
  expect(namedControls("Press E to dig. R to restart")).toEqual(["KeyE"]);
});

test("endings, loaders and purchases", () => {
  expect(["GAME OVER", "You died!", "Score: 10"].map(saysGameOver)).toEqual([true, true, false]);
  expect(["Loading 40%", "Reloading takes a second"].map(saysLoading)).toEqual([true, false]);
  expect(["500 gems: 4,99 €", "Remove ads", "Play"].map(isPurchase)).toEqual([true, true, false]);
});

test("any text yields only real key names", () => {
  const words = fc.array(
    fc.oneof(fc.constantFrom("press", "to start", "or", "key", "x"), fc.string({ unit: "grapheme" })),
  );
  fc.assert(
    fc.property(words, (parts) => {
      for (const key of readPrompt(parts.join(" "))?.keys ?? [])
        expect(key).toMatch(/^(Key[A-Z]|Digit\d|Arrow\w+|Space|Enter|Shift|Control)$/);
    }),
    { seed: 1 },
  );
});
