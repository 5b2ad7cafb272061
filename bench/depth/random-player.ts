import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { savePicture, takePicture } from "@/bench/accuracy/pixels";
import { shuffled } from "@/bench/figures";
import { open, withPlainPage } from "@/bench/games/plain-player";
import { VIEWPORTS } from "@/server/agent/page/devices";

/** Long enough that a busy machine is not taken for a hang. */
const HANG_MS = 20_000;
const AFTER_INPUT_MS = 50;
const HOLDS_MS = [40, 80, 160, 400];
const MAIN_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter"];
const OTHER_KEYS = ["Escape", ..."abcdefghijklmnopqrstuvwxyz"];
const INPUTS = ["main", "main", "other", "click"] as const;
const CLICK_GRID = 20;

const centres = (length: number): number[] =>
  Array.from({ length: Math.floor(length / CLICK_GRID) }, (_, index) => (index + 0.5) * CLICK_GRID);

async function makeInput(page: Page, seed: number, turn: number): Promise<void> {
  const pick = <T>(what: string, items: readonly T[]): T =>
    shuffled([...items.entries()], seed, ([index]) => `${turn} ${what} ${index}`)[0]?.[1] as T;
  const input = pick("input", INPUTS);
  const delay = pick("hold", HOLDS_MS);
  const { width, height } = VIEWPORTS.desktop;
  if (input === "click")
    await page.mouse.click(pick("x", centres(width)), pick("y", centres(height)), { delay });
  else await page.keyboard.press(pick("key", input === "main" ? MAIN_KEYS : OTHER_KEYS), { delay });
  await sleep(AFTER_INPUT_MS);
}

/** Presses and clicks at random on the real clock. It gives each uncaught error's message, and "hang". */
export function playAtRandom(
  browser: Browser,
  url: string,
  folder: string,
  { seconds, seed }: { seconds: number; seed: number },
): Promise<string[]> {
  return withPlainPage(browser, async (page) => {
    const faults = new Set<string>();
    page.on("pageerror", ({ message }) => faults.add(message.replaceAll(new URL(url).origin, "")));
    page.on("popup", (popup) => popup.close().catch(() => undefined));
    await open(page, url);
    const end = Date.now() + seconds * 1000;
    for (let turn = 0; Date.now() < end && !faults.has("hang"); turn++) {
      // A click on a link leaves the game, and a player would go back.
      const input = page.url().startsWith(url) ? makeInput(page, seed, turn) : open(page, url);
      const answered = input.then(
        () => true,
        () => true,
      );
      if (!(await Promise.race([answered, sleep(HANG_MS, false, { ref: false })]))) faults.add("hang");
    }
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, "faults.json"), JSON.stringify([...faults], null, 2));
    if (!faults.has("hang")) await savePicture(await takePicture(page), join(folder, "last.png"));
    return [...faults];
  });
}
