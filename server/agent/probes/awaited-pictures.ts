import sharp from "sharp";
import { lostPictures } from "@/core/audits/audit";
import type { Evidence } from "@/core/evidence/evidence";
import { framesIn, idle } from "@/core/input/gesture";
import type { Responder } from "../driver/requests";
import type { Run } from "../run";
import { MIN_EFFECT_PIXELS } from "../trial/prober";
import { difference, pixelsIn } from "../vision/difference";
import { withPage } from "./in-play";

/** Long enough for an engine's logo to go. */
const WATCH = { looks: 4, frames: framesIn(2500) };

/** Whether the picture changes by itself, once the game has had a moment to draw one. */
function stirs(run: Run, standIns?: Responder): Promise<boolean | undefined> {
  return withPage(run, "virtual", async (page) => {
    if (standIns) await page.tab.page.respond(standIns);
    await page.load();
    await page.play(idle(framesIn(1000)), "picture");
    const first = await page.picture();
    for (let look = 0; look < WATCH.looks; look++) {
      await page.play(idle(WATCH.frames), "picture");
      if (pixelsIn(difference(first, await page.picture())) >= MIN_EFFECT_PIXELS) return true;
    }
    return false;
  });
}

/**
 * A loader that has no words looks like a menu whose button was not found. So the missing pictures are answered
 * with a plain one. A game that stood still, and now moves, was waiting for them.
 */
export async function probeAwaitedPictures(run: Run, evidence: Evidence): Promise<boolean | undefined> {
  const urls = lostPictures(evidence).map(({ url }) => url);
  if (urls.length === 0 || (await stirs(run)) !== false) return undefined;
  // Half clear and mid grey, so that what moves shows both on it and under it.
  const plain = sharp({ create: { width: 1, height: 1, channels: 4, background: "#80808080" } });
  const headers = { "content-type": "image/png", "access-control-allow-origin": "*" };
  return stirs(
    run,
    run.host.assets.standIn(urls, { status: 200, headers, body: await plain.png().toBuffer() }),
  );
}
