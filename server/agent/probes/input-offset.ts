import type { Probes } from "@/core/checks/circumstances";
import { click, concat, idle, performed } from "@/core/input/gesture";
import { centerOf } from "@/core/screen/geometry";
import { meaningOfLabel } from "@/core/screen/vocabulary";
import type { GamePage } from "../page/game-page";
import type { Run } from "../run";
import { withPage } from "./in-play";

const MIN_OFFSET = 8;

/** A label that blinks is gone only if it stays away. */
async function staysAway(page: GamePage, label: string): Promise<boolean> {
  for (let looks = 0; looks < 4; looks++) {
    await page.playInFull(idle(25));
    if (looks > 0 && (await page.tab.readScreen()).texts.some(({ text }) => text === label)) return false;
  }
  return true;
}

/** Clicks a start button that is drawn on a canvas, for real, and then as a game with this fault would want it. */
export function probeInputOffset(run: Run): Promise<Probes["offset"]> {
  return withPage(run, "virtual", async (page) => {
    await page.load();
    await page.playInFull(idle(60));
    const { texts } = await page.tab.readScreen();
    const button = texts.find(
      ({ text, box, source }) => box && source === "canvas" && meaningOfLabel(text) === "start",
    );
    if (!button?.box) return undefined;
    const point = centerOf(button.box);
    await page.playInFull(concat(performed(click(point)), idle(1)));
    if (await staysAway(page, button.text)) return undefined;
    for (const handle of await page.tab.frames.all()) {
      const place = await page.tab.frames.place(handle.frameId);
      const inFrame = place && { x: (point.x - place.x) / place.scale, y: (point.y - place.y) / place.scale };
      const corner =
        inFrame && (await page.tab.answer(page.tab.frames.call(handle, "clickAsIfInCorner", inFrame)));
      if (!corner || Math.max(corner.x, corner.y) < MIN_OFFSET) continue;
      if (await staysAway(page, button.text)) return { label: button.text, ...corner };
    }
    return undefined;
  });
}
