import type { Browser, Page } from "playwright-core";
import { open, withPlainPage } from "@/bench/games/plain-player";

const HEURISTIC_MS = 3000;
const PRESS_MS = 100;
const KEYS = ["ArrowRight", "ArrowLeft", "ArrowUp", "KeyD", "KeyA", "Space"];

type Move = (page: Page, turn: number) => Promise<void>;

const click = (page: Page, dx: number, dy: number): Promise<void> => {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  return page.mouse.click(width / 2 + dx, height / 2 + dy, { delay: PRESS_MS });
};

/** Platformer, clicker, puzzle and generic. */
const HEURISTICS: Move[] = [
  (page, turn) => page.keyboard.press(KEYS[turn % KEYS.length] ?? "Space", { delay: PRESS_MS }),
  (page) => click(page, 0, 0),
  (page, turn) => click(page, ((turn % 3) - 1) * 60, ((Math.floor(turn / 3) % 3) - 1) * 60),
  (page, turn) => (turn % 2 ? click(page, 0, 0) : page.keyboard.press("Enter", { delay: PRESS_MS })),
];

/** The yardstick: load the game, then play four fixed heuristics for three seconds each. It judges nothing. */
export function playFixedScript(browser: Browser, url: string): Promise<void> {
  return withPlainPage(browser, async (page) => {
    await open(page, url);
    for (const move of HEURISTICS) {
      const end = performance.now() + HEURISTIC_MS;
      for (let turn = 0; performance.now() < end; turn++) await move(page, turn);
    }
  });
}
