import type { SituationResults } from "@/core/checks/situations";
import { idle, pressKey } from "@/core/input/gesture";
import type { Size } from "@/core/screen/geometry";
import { VIEWPORTS } from "../../page/devices";
import type { GamePage } from "../../page/game-page";
import type { Run } from "../../run";
import { compareIn, seePlain, together } from "./compare";
import { controlMoments, type Known, routeMoments, usesPointer } from "./moments";
import type { Moment, Situation } from "./stand";

const DENSITIES = [2, 3];
const MAX_POINTED = 2;
/** A game may wait a third of a second for the resizing to end. */
const AFTER_RESIZE = idle(24);
const FULL_SCREEN: Size = { width: 1920, height: 1080 };

/** A game of keys alone is tried by one of them, to show that it still runs. */
function pointedFirst(known: Known, count: number): Moment[] {
  const controls = controlMoments(known);
  const pointed = controls.filter(usesPointer).slice(0, count);
  return pointed.length > 0 ? pointed : controls.slice(0, 1);
}

export async function probeDensity(run: Run, known: Known): Promise<SituationResults> {
  const wayIn = routeMoments(known).filter(usesPointer).slice(0, MAX_POINTED);
  const plains = await seePlain(run, [...wayIn, ...pointedFirst(known, MAX_POINTED)]);
  const standIns: Situation["standIns"] = (gesture) =>
    wayIn.some((step) => step.gesture === gesture) ? [pressKey("Enter"), pressKey("Space")] : [];
  const isWhole = controlMoments(known).every(usesPointer);
  const results: SituationResults[] = [];
  for (const density of DENSITIES) {
    const situation = { name: `On a screen of ${density}x density`, host: { density }, standIns };
    results.push(await compareIn(run, situation, plains, isWhole));
    if (results.at(-1)?.faults.length) break;
  }
  return together(...results);
}

async function resize(page: GamePage, size: Size): Promise<void> {
  await page.tab.answer(page.tab.page.resize(size));
  // The browser tells a page of its new size only as it renders.
  await page.tab.callAll("renderOnce");
}

export async function probeResize(run: Run, known: Known): Promise<SituationResults> {
  const usual = VIEWPORTS[run.device];
  const through = (...sizes: (Size | null)[]): Pick<Situation, "enter" | "leave"> => ({
    async enter(page) {
      for (const size of sizes) {
        if (size) await resize(page, size);
        await page.playInFull(AFTER_RESIZE);
      }
    },
    leave: (page) => resize(page, usual),
  });
  const wider = { width: Math.round(usual.width * 1.25), height: Math.round(usual.height * 1.25) };
  const situations: Situation[] = [
    { name: "After the window is made larger", ...through(wider, null) },
    {
      name: "After the screen is turned and turned back",
      ...through({ width: usual.height, height: usual.width }, usual),
    },
    ...(run.device === "desktop"
      ? [{ name: "After full screen and back", ...through(FULL_SCREEN, usual) }]
      : []),
  ];
  const plains = await seePlain(run, pointedFirst(known, 1), through(null, null).enter);
  const results: SituationResults[] = [];
  for (const situation of situations) results.push(await compareIn(run, situation, plains));
  return together(...results);
}
