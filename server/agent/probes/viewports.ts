import type { Probes } from "@/core/checks/circumstances";
import { HOST_STRIP_HEIGHT, ZERO_SIZE_QUERY } from "@/core/hosts/profile";
import { framesIn, idle } from "@/core/input/gesture";
import { areaOf, type Size } from "@/core/screen/geometry";
import type { Run } from "../run";
import { isBlank } from "../vision/picture";
import { withPage } from "./in-play";

const SETTLE = idle(framesIn(2000));
const ZERO_SIZE_LOOKS = 5;

export function probeSizes(run: Run, sizes: Size[]): Promise<Probes["sizes"]> {
  run.journal.doing("Trying the portal's sizes");
  const strip = run.circumstances?.host?.frame ? HOST_STRIP_HEIGHT : 0;
  return withPage(run, "virtual", async (page) => {
    const results: NonNullable<Probes["sizes"]> = [];
    for (const { width, height } of sizes) {
      await page.tab.answer(page.tab.page.resize({ width, height: height + strip }));
      await page.load();
      await page.play(SETTLE);
      const [fit] = await page.tab.callAll("canvasFit");
      if (!fit) return undefined;
      results.push({ width, height, ...fit });
    }
    return results;
  });
}

export async function probeZeroSize(run: Run): Promise<boolean | undefined> {
  if (!run.circumstances?.host?.frame) return undefined;
  run.journal.doing("Opening the game in a frame of no size");
  const host = { ...run.host, url: `${run.host.url}?${ZERO_SIZE_QUERY}` };
  return withPage({ ...run, host }, "real", async (page) => {
    await page.load();
    for (let looks = 0; looks < ZERO_SIZE_LOOKS; looks++) {
      await page.play(SETTLE);
      const { surface } = await page.tab.readScreen();
      const shown = { ...surface, height: surface.height - HOST_STRIP_HEIGHT };
      if (areaOf(surface) > 0 && !isBlank(await page.picture(), shown)) return true;
    }
    return false;
  });
}
