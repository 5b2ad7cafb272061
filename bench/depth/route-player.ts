import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Action, Steps } from "./route";

const HOLD_MS = 48;
const EPOCH = new Date("2040-01-01T00:00:00Z");

/** A seeded `Math.random`, and a note of the text that is drawn on canvases. */
const pageScript = (seed: number): string => `{
  let state = ${seed};
  Math.random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  window.drawnTexts = new Set();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...given) {
    drawnTexts.add(String(given[0]));
    return fillText.apply(this, given);
  };
}`;

/** Engines then draw with Canvas 2D, which costs far less than WebGL in software. */
const NO_WEBGL = "window.WebGLRenderingContext = undefined;";

/** Opens a game with its clock stopped, so that a route is the same on a busy machine. */
export async function openStopped(page: Page, url: string, seed: number): Promise<void> {
  await page.clock.pauseAt(EPOCH);
  await page.addInitScript(pageScript(seed) + NO_WEBGL);
  await page.goto(url);
}

/** The page's text, and what was drawn on canvases since the last reading. */
export function readText(page: Page): Promise<string> {
  return page.evaluate<string>(`{
    const text = [document.body.innerText, ...drawnTexts].join("\\n");
    drawnTexts.clear();
    text;
  }`);
}

async function advance(page: Page, ms: number): Promise<void> {
  // Playwright runs all of the time, and then throws what the game's timers threw.
  await page.clock.runFor(ms).catch((error: Error) => {
    if (page.isClosed()) throw error;
  });
}

/** A missing element is not clicked, as for a player. */
async function click(page: Page, selector: string, at?: [number, number]): Promise<void> {
  const element = page.locator(selector).filter({ visible: true }).first();
  const box = (await element.count()) > 0 ? await element.boundingBox() : null;
  if (!box) return;
  const [x, y] = at ?? [box.width / 2, box.height / 2];
  await page.mouse.click(box.x + x, box.y + y);
}

async function act(page: Page, action: Action, handsOff: boolean): Promise<void> {
  if ("wait" in action) return advance(page, action.wait);
  if ("rest" in action) return sleep(action.rest);
  if ("key" in action) {
    await act(page, { down: action.key }, handsOff);
    await advance(page, action.holdMs ?? HOLD_MS);
    return act(page, { up: action.key }, handsOff);
  }
  if (handsOff) return;
  if ("down" in action) await page.keyboard.down(action.down);
  else if ("up" in action) await page.keyboard.up(action.up);
  else await click(page, action.click, action.at);
}

/** With `handsOff`, the same time passes with no input. */
export async function follow(page: Page, steps: Steps, handsOff = false): Promise<void> {
  for (const step of steps) {
    if (!("repeat" in step)) {
      await act(page, step, handsOff);
      continue;
    }
    if (step.until) await readText(page);
    for (let round = 0; round < step.times; round++) {
      await follow(page, step.repeat, handsOff);
      if (step.until && new RegExp(step.until).test(await readText(page))) break;
    }
  }
}
