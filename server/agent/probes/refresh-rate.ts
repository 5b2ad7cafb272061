import type { Probes } from "@/core/checks/circumstances";
import type { Session } from "@/core/evidence/evidence";
import { idle } from "@/core/input/gesture";
import type { GamePage } from "../page/game-page";
import type { Run } from "../run";
import { difference, outside, pixelsIn } from "../vision/difference";
import type { Picture } from "../vision/picture";
import { withPage } from "./in-play";

const FAST_HZ = 144;
/** At 144 Hz these take as long as 15 do at 60 Hz: short, so that nothing has yet met a wall. */
const FRAMES = 36;
const SAME_TIME_FRAMES = (FRAMES * 60) / FAST_HZ;

/** From one moment of play, goes on at each rate with a control held, and sees which picture the fast one ends in. */
export async function probeRefreshRate(run: Run, session: Session): Promise<Probes["refresh"]> {
  const [control] = session.controls;
  if (session.method !== "twin" || !control) return undefined;
  run.journal.doing(`Playing at ${FAST_HZ} Hz`);
  const held = control.kind === "key" ? control.gesture.inputs.slice(0, 1) : [];
  const playAt = async (page: GamePage, hertz: number, ...stretches: number[]): Promise<Picture[]> => {
    await page.load();
    await page.play(control.provedAfter);
    await page.tab.callAll("setRefreshRate", hertz);
    const pictures: Picture[] = [];
    for (const frames of stretches) {
      await page.playInFull(pictures.length === 0 ? { inputs: held, frames } : idle(frames));
      pictures.push(await page.picture());
    }
    return pictures;
  };
  return withPage(run, "virtual", async (page) => {
    const slow = await playAt(page, 60, SAME_TIME_FRAMES, FRAMES - SAME_TIME_FRAMES);
    const [fast] = (await playAt(page, FAST_HZ, FRAMES)) as [Picture];
    const noise = new Set(session.checkpoints.flatMap(({ noisyCells }) => noisyCells));
    const [sameTime = 0, sameFrames = 0] = slow.map((picture) =>
      pixelsIn(outside(difference(picture, fast), noise)),
    );
    return {
      sameTime,
      sameFrames,
      pictures: [slow[0] as Picture, fast].map((picture) => run.journal.album.save(picture)),
    };
  });
}
