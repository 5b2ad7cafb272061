import type { StepsEnd } from "@/core/evidence/evidence";
import { framesIn, idle } from "@/core/input/gesture";
import { saysLoading } from "@/core/screen/vocabulary";
import { findCues } from "../../../core/screen/cues";
import { crowding } from "../crowding";
import type { GamePage } from "../page/game-page";
import type { Run } from "../run";
import { isBlank } from "../vision/picture";

/** Long enough for a dark splash screen, or a loader that only unpacks. */
const PATIENCE_MS = 10_000;
const LOOK_MS = 500;
/** A page with more lines than this may only mention loading. */
const MAX_LOADER_LINES = 8;

/** Watches the page on which a template with no `play` ends, until it shows something other than a loader. */
export async function watchStepsEnd({ host, journal, limitsMs }: Run, page: GamePage): Promise<StepsEnd> {
  const { tab } = page;
  const startedAt = performance.now();
  const patienceMs = Math.min(PATIENCE_MS, limitsMs.load) * crowding();
  host.deadline.allow(limitsMs.load + 2 * patienceMs);
  for (;;) {
    const [picture, screen, pulse] = [await page.picture(), await tab.readScreen(), await tab.pulse()];
    const lines = screen.texts.filter(({ box }) => box);
    const end = {
      isBlank: isBlank(picture, screen.surface),
      showsLoader:
        lines.length <= MAX_LOADER_LINES &&
        lines.some(({ text }) => saysLoading(text)) &&
        findCues(screen).length === 0,
      isDownloading: tab.traffic.isBusy() && !tab.traffic.onlyPolls(),
      listens: Object.values(screen.listens).includes(true) || screen.targets.length > 0,
      fatalError: pulse.loop === "stopped" ? pulse.fatalError : null,
    };
    const waitedMs = performance.now() - startedAt;
    const isAlive = !end.isBlank && !end.showsLoader;
    if (isAlive || waitedMs > patienceMs + (end.isDownloading ? limitsMs.load : 0))
      return { ...end, picture: journal.album.save(picture) };
    await page.play(idle(framesIn(LOOK_MS)));
  }
}
