import { setTimeout as sleep } from "node:timers/promises";
import type { Screen } from "@/core/screen/screen";
import { saysLoading } from "@/core/screen/vocabulary";
import { findCues } from "../../../core/screen/cues";
import type { Journal } from "../journal/journal";
import type { Tab } from "../page/tab";
import { isBlank, type Picture } from "../vision/picture";

const POLL_MS = 60;
/** The network must be quiet for this long before a page counts as loaded. */
const QUIET_MS = 150;
/** A page that is blank or shows a loader, with nothing left to download, gets this long on the real clock. */
const PATIENCE_MS = 2500;
/** While files keep arriving, the limit stretches to this many times its length. */
export const MAX_STRETCH = 4;

export interface Arrival {
  picture: Picture | null;
  screen: Screen;
  /** From `startedAt` to the first picture with something in the game's place. */
  firstFrameMs: number | null;
  unfinished: boolean;
}

/** Watches a page load on the real clock, until it is ready or nothing more is coming. */
export async function awaitArrival(
  tab: Tab,
  journal: Journal,
  startedAt: number,
  limitMs: number,
): Promise<Arrival> {
  const { traffic } = tab;
  const { gate } = tab.line;
  let firstFrameMs: number | null = null;
  let picture: Picture | null = null;
  for (let polls = 1; ; polls++) {
    tab.host.deadline.check();
    const screen = await tab.readScreen();
    const loader = screen.texts.some(({ text, box }) => box && saysLoading(text));
    const lookedAt = performance.now();
    const elapsedMs = lookedAt - startedAt;
    const quietMs = lookedAt - traffic.lastProgressAt;
    const busy = traffic.isBusy();
    const awaited = traffic.stalled().filter((request) => request.type !== "media");
    const settled = !busy && quietMs > QUIET_MS;
    // A page whose head is still blocked has not been rendered, and cannot be captured.
    if (firstFrameMs === null || settled || polls % 8 === 0)
      picture = (await tab.pictureIfRendered()) ?? picture;
    const showing = picture !== null && !isBlank(picture, screen.surface);
    if (picture) journal.show(picture);
    if (showing && !loader) firstFrameMs ??= Math.round(elapsedMs);
    // A game may begin to play by itself.
    if (firstFrameMs !== null && gate.passes === "all") gate.passes = "all but records";

    // A stalled image or script may only be slow. An open data request may be a long poll, which never ends.
    const needed = awaited.some((request) => !showing || loader || !/xhr|fetch/.test(request.type));
    const waitsForFiles = needed && !(showing && findCues(screen).length > 0);
    const isReady = settled && !waitsForFiles && ((showing && !loader) || quietMs > PATIENCE_MS);
    // Some games poll their server for as long as they run.
    const neverQuiet =
      showing &&
      !loader &&
      firstFrameMs !== null &&
      elapsedMs - firstFrameMs > PATIENCE_MS &&
      traffic.onlyPolls();
    const outOfTime = elapsedMs > limitMs * (busy ? MAX_STRETCH : 1);
    if (isReady || neverQuiet || outOfTime)
      return { picture, screen, firstFrameMs, unfinished: outOfTime && busy };
    if (polls % 10 === 0) journal.doing(`Loading: ${traffic.requests} files so far`, "thinking");
    await tab.answer(sleep(Math.min(500, POLL_MS + elapsedMs / 20)));
  }
}
