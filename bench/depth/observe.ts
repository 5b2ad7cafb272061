import type { Browser, Page } from "playwright-core";
import { type Area, changedShare, type Picture, takePicture } from "@/bench/accuracy/pixels";
import { withPlainPage } from "@/bench/games/plain-player";
import type { Observation, Route } from "./route";
import { follow, openStopped, readText } from "./route-player";

export interface Sighting {
  /** Null if the visit shows nothing either way. */
  holds: boolean | null;
  detail: string;
  before: Picture;
  after: Picture;
}

type PictureObservation = Extract<Observation, { picture: unknown }>;

function visit<T>(
  browser: Browser,
  url: string,
  route: Route,
  handsOff: boolean,
  look: (page: Page, pictures: Pick<Sighting, "before" | "after">) => Promise<T>,
): Promise<T> {
  return withPlainPage(browser, async (page) => {
    await openStopped(page, url, route.seed);
    await follow(page, route.steps);
    const before = await takePicture(page);
    await readText(page);
    await follow(page, route.watched, handsOff);
    return look(page, { before, after: await takePicture(page) });
  });
}

async function areaOf(page: Page, { of, area }: PictureObservation): Promise<Area> {
  const box = await page.locator(of).first().boundingBox();
  if (!box) throw new Error(`${of} is not on the page.`);
  return area ? { x: box.x + area[0], y: box.y + area[1], width: area[2], height: area[3] } : box;
}

const changedPixels = (a: Picture, b: Picture, area: Area): number =>
  Math.round(changedShare(a, b, area) * area.width * area.height);

async function observePicture(
  browser: Browser,
  url: string,
  route: Route,
  observation: PictureObservation,
): Promise<Sighting> {
  const { area, ...seen } = await visit(browser, url, route, false, async (page, pictures) => ({
    ...pictures,
    area: await areaOf(page, observation),
  }));
  let other = seen.before;
  if (observation.picture === "answers") {
    const idle = await visit(browser, url, route, true, async (_, pictures) => pictures);
    if (changedPixels(idle.before, seen.before, area) >= observation.pixels)
      return { ...seen, holds: null, detail: "two visits differ before the input" };
    other = idle.after;
  }
  const changed = changedPixels(other, seen.after, area);
  const hasChanged = changed >= observation.pixels;
  const holds = observation.picture === "still" ? !hasChanged : hasChanged;
  return { ...seen, holds, detail: `${changed} pixels differ` };
}

/** Follows a route, and says whether its observation holds. */
export function observe(browser: Browser, url: string, route: Route): Promise<Sighting> {
  const { observation } = route;
  if ("picture" in observation) return observePicture(browser, url, route, observation);
  return visit(browser, url, route, false, async (page, pictures) => {
    if ("element" in observation) {
      const isShown = (await page.locator(observation.of).filter({ visible: true }).count()) > 0;
      const detail = isShown ? "shown" : "hidden";
      return { ...pictures, holds: detail === observation.element, detail };
    }
    const match = new RegExp(observation.pattern).exec(await readText(page));
    const holds = (match !== null) === (observation.text === "shows");
    return { ...pictures, holds, detail: match ? `shows "${match[0]}"` : "no such text" };
  });
}
