import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Download, GameServer, Tampering } from "@/bench/games/game-server";
import { open, perform } from "@/bench/games/plain-player";
import type { Recipe } from "@/bench/games/recipe";
import { LATE_FAULT_MS } from "./page/faults";
import {
  type Area,
  changedShare,
  commonestColourShare,
  type Picture,
  savePicture,
  takePicture,
} from "./pixels";

const IDLE_MS = 500;
/** So that a game which is only slow is not taken for one that never loads. */
const PATIENCE_MS = 3000;

/** What a plain player met, following the recipe on the real clock. Changes are shares of the picture. */
export interface Observation {
  /** From the first screen to the end of the way in. */
  startChange: number;
  /** With no input, just after the way in. */
  idleChange: number;
  /** The most that the picture differed during the recipe's play. */
  playChange: number;
  /** The same within the largest canvas, and how much of it ended as one colour. */
  canvas: { change: number; commonestColour: number } | null;
  /** Inputs that reached the document. */
  heardAtStart: number;
  heardInPlay: number;
  errors: number;
  withheldWasAsked: boolean;
  /** What was fetched before the first screen. */
  downloads: Download[];
}

interface Visit {
  server: GameServer;
  tampering: Tampering;
  recipe: Recipe;
  /** Play once and wait for a late fault, before the play that is measured. */
  late: boolean;
  lastPicture: string;
}

export async function observe(
  page: Page,
  { server, tampering, recipe, late, lastPicture }: Visit,
): Promise<Observation> {
  let errors = 0;
  page.on("pageerror", () => errors++);
  const withheld = tampering.missing ?? tampering.hung;
  const loaded = await open(page, server.url);
  await sleep(recipe.readyMs + (withheld && loaded ? PATIENCE_MS : 0));
  const downloads = structuredClone(server.downloads);
  const first = await takePicture(page);

  const heardPresses = await countEvents(page, ["keydown", "pointerdown"]);
  for (const step of recipe.start) await perform(page, step);
  const heardAtStart = await heardPresses();
  const started = await takePicture(page);
  await sleep(IDLE_MS);
  const idle = await takePicture(page);

  const heardInputs = await countEvents(page, ["keydown", "pointerdown", "pointermove"]);
  if (late) {
    for (const step of recipe.play) await perform(page, step);
    await sleep(LATE_FAULT_MS);
  }
  const before = late ? await takePicture(page) : idle;
  const during: Picture[] = [];
  for (const step of recipe.play) {
    await perform(page, step);
    during.push(await takePicture(page));
  }
  const last = during.at(-1) ?? before;
  await savePicture(last, lastPicture);

  const change = (area?: Area): number =>
    Math.max(0, ...during.map((picture) => changedShare(before, picture, area)));
  const canvas = await largestCanvas(page);
  return {
    startChange: changedShare(first, started),
    idleChange: changedShare(started, idle),
    playChange: change(),
    canvas: canvas && { change: change(canvas), commonestColour: commonestColourShare(last, canvas) },
    heardAtStart,
    heardInPlay: await heardInputs(),
    errors,
    withheldWasAsked: server.downloads.some(({ path }) => path === withheld),
    downloads,
  };
}

/** Listens behind whatever was injected, so it hears only what the game could. */
async function countEvents(page: Page, types: string[]): Promise<() => Promise<number>> {
  const heard = await page.evaluateHandle((names) => {
    const counter = { count: 0 };
    for (const name of names) window.addEventListener(name, () => counter.count++, true);
    return counter;
  }, types);
  return () => heard.evaluate(({ count }) => count);
}

export function largestCanvas(page: Page): Promise<Area | null> {
  return page.evaluate(() => {
    const [largest] = [...document.querySelectorAll("canvas")]
      .filter((canvas) => canvas.checkVisibility({ visibilityProperty: true }))
      .map((canvas) => canvas.getBoundingClientRect())
      .sort((a, b) => b.width * b.height - a.width * a.height);
    return largest && largest.width * largest.height > 100 * 100 ? largest.toJSON() : null;
  });
}
