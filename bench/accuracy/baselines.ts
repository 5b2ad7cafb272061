import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { open } from "@/bench/games/plain-player";
import { largestCanvas } from "./observe";
import { changedShare, takePicture } from "./pixels";

export const BASELINES = { http: "HTTP status", smoke: "Smoke test", pixels: "Pixel difference" } as const;

/** Whether each of the usual checks passes the game. */
export type BaselineResults = Record<keyof typeof BASELINES, boolean>;

const FIXED_KEYS = ["Enter", "Space", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
const KEY_MS = 150;

/** What someone writing these checks for one game would know. It spares them failures that are easy to avoid. */
interface Knowledge {
  readyMs: number;
  hasCanvas: boolean;
}

export async function runBaselines(page: Page, url: string, known: Knowledge): Promise<BaselineResults> {
  const response = await fetch(url);
  await response.body?.cancel();

  let errors = 0;
  page.on("pageerror", () => errors++);
  const loaded = await open(page, url);
  await sleep(known.readyMs);
  const smoke = loaded && errors === 0 && (!known.hasCanvas || (await largestCanvas(page)) !== null);

  const before = await takePicture(page);
  for (const key of FIXED_KEYS) await page.keyboard.press(key, { delay: KEY_MS });
  return { http: response.ok, smoke, pixels: changedShare(before, await takePicture(page)) > 0 };
}
