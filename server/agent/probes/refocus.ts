import type { Probes } from "@/core/checks/circumstances";
import type { Session } from "@/core/evidence/evidence";
import { click, concat, idle, performed, pressedPoints, pressKey } from "@/core/input/gesture";
import { contains, nearCenterOf, type Point } from "@/core/screen/geometry";
import { VIEWPORTS } from "../page/devices";
import type { GamePage } from "../page/game-page";
import type { Run } from "../run";
import { followRoute, withPage } from "./in-play";

async function hears(page: GamePage, key: string): Promise<boolean> {
  const count = async (): Promise<number> =>
    (await page.tab.callAll("keysHeard")).reduce<number>((sum, keys) => sum + (keys ?? 0), 0);
  const before = await count();
  await page.play(concat(pressKey(key, 2), idle(12)));
  return (await count()) > before;
}

/** A place on the page around the game's frame where a click does nothing. */
async function placeOutside({ tab }: GamePage): Promise<Point | undefined> {
  const { width, height } = VIEWPORTS[tab.host.device];
  const { forbidden, targets } = await tab.readScreen();
  const frames = await tab.locate("iframe");
  const taken = [...frames, ...forbidden, ...targets.map(({ box }) => box)];
  const edges = [height - 6, 6, height / 2].flatMap((y) => [6, width / 2, width - 24].map((x) => ({ x, y })));
  return frames.length > 0 ? edges.find((point) => !taken.some((box) => contains(box, point))) : undefined;
}

/** A game that is a page of its own gets the keys back from the browser, so only one in a frame is probed. */
export async function probeRefocus(run: Run, session: Session): Promise<Probes["refocus"]> {
  const gesture = session.controls.find(({ kind }) => kind === "key")?.gesture;
  const key = gesture?.inputs.find((input) => "key" in input)?.key;
  if (!gesture || !key || !session.screen?.embeds.length) return undefined;
  run.journal.doing("Clicking outside the game, and back in");
  return withPage(run, "real", async (page) => {
    await page.load();
    await followRoute(run, page, session);
    if (gesture.aim) await page.play(gesture.aim);
    const [before, outside] = [await hears(page, key), await placeOutside(page)];
    const { surface, forbidden } = await page.tab.readScreen();
    // A player who types goes back to the field.
    const inside = pressedPoints(gesture)[0] ?? nearCenterOf(surface);
    if (!outside || forbidden.some((box) => contains(box, inside))) return undefined;
    await page.play(concat(performed(click(outside)), idle(20)));
    for (let tries = 0; tries < 2; tries++) {
      await page.play(concat(performed(click(inside)), idle(20)));
      if (await hears(page, key)) return { before, after: true };
    }
    return { before, after: false };
  });
}
