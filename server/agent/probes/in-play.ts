import type { Session } from "@/core/evidence/evidence";
import { framesIn, withShortPauses } from "@/core/input/gesture";
import type { PageSettings } from "../injected/api";
import { isSurvivable } from "../interruptions";
import { GamePage } from "../page/game-page";
import { HealthLog } from "../page/health-log";
import { awaitArrival, MAX_STRETCH } from "../phases/arrival";
import { pageSettings, type Run } from "../run";

export const LONGEST_PAUSE_MS = 4000;

/** A probe whose page hangs, crashes or runs out of time has shown nothing. */
export function survived<T>(probe: Promise<T>): Promise<T | undefined> {
  return probe.catch((error) => (isSurvivable(error) ? undefined : Promise.reject(error)));
}

/** Lends a probe a page of its own. */
export async function withPage<T>(
  run: Run,
  clock: PageSettings["clock"],
  work: (page: GamePage) => Promise<T>,
  settings: Partial<PageSettings> = {},
): Promise<T | undefined> {
  run.host.deadline.allow((MAX_STRETCH + 1) * run.limitsMs.load + run.limitsMs.discovery);
  const page = await GamePage.open(run.host, { ...pageSettings(run, clock), ...settings }, new HealthLog());
  return survived(work(page)).finally(() => page.tab.close());
}

/** Waits for a page on the real clock to load, and takes the way into play that a session found. */
export async function followRoute(run: Run, page: GamePage, session?: Session | null): Promise<void> {
  await awaitArrival(page.tab, run.journal, performance.now(), run.limitsMs.load);
  if (session) await page.play(withShortPauses(session.route.timeline, framesIn(LONGEST_PAUSE_MS)));
}
