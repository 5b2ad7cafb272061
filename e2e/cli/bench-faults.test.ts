import { afterAll, expect, test } from "vitest";
import { Verifier } from "@/bench/accuracy/verify";
import type { Game } from "@/bench/games/corpus";
import { recipeSchema } from "@/bench/games/recipe";
import { launchBrowser } from "@/server/platform/browser/launch";
import { samplePath } from "@/server/platform/samples";
import { scratchFolder } from "./cli";

const browser = await launchBrowser();
afterAll(() => browser.close());
const verifier = new Verifier(async () => browser, scratchFolder());

const game: Game = {
  id: "sample",
  folder: samplePath("working"),
  entry: "index.html",
  status: "plays",
  engine: "Canvas 2D",
  split: "tune",
  dimensions: 2,
  expectedCodes: [],
  recipe: recipeSchema.parse({
    start: [{ click: "button" }],
    play: [{ key: "ArrowLeft" }, { key: "ArrowUp" }],
  }),
};

test("dead input takes effect after the start, and fools all three baselines", async () => {
  expect(await verifier.verify({ game, name: "dead-input" })).toMatchObject({
    broken: true,
    expectedCodes: ["input-dead"],
    baselines: { http: true, smoke: true, pixels: true },
  });
});

test("a frozen loop takes effect", async () => {
  expect(await verifier.verify({ game, name: "frozen-loop" })).toMatchObject({ expectedCodes: ["frozen"] });
});

test("a fault that the game survives is dropped", async () => {
  const survivor = { ...game, recipe: { ...game.recipe!, script: "/style.css" } };
  expect(await verifier.verify({ game: survivor, name: "missing-script" })).toBe(
    "it was not seen to take effect",
  );
});
