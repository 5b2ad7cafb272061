import type { Evidence, Resource, Session } from "@/core/evidence/evidence";
import { BUDGET_SECONDS } from "@/core/evidence/report";
import type { InputSchema } from "@/core/input/input-schema";
import type { TourEvidence } from "@/core/tour/tour-evidence";
import { crowding } from "../crowding";
import { isInterruption, isSurvivable } from "../interruptions";
import { HealthLog } from "../page/health-log";
import { openPage, type Run } from "../run";
import { deathOf } from "./approach";
import { groundOf } from "./ground";
import { TourNotes } from "./notes";
import { survey } from "./survey";
import { Tour } from "./tour";
import { Tourist } from "./tourist";

/** What a standard tour may spend. */
const WORK = { light: 12_000, webgl: 20_000 };
const MAX_KEPT_SPOTS = 30;

export interface TourPlan {
  inputSchema?: InputSchema;
  /** Of the run before. */
  last?: TourEvidence;
  budgetSeconds?: number;
}

function isCompiled({ url, headers }: Resource): boolean {
  return headers["content-type"] === "application/wasm" || /\.(wasm|unityweb)\b/.test(url);
}

function ownScripts({ resources }: Evidence): ((url: string) => boolean) | null {
  const own = (url: string): boolean =>
    resources.some((file) => file.url === url.split("#")[0] && !file.outside);
  return resources.some(isCompiled) ? null : own;
}

/** Tours the game on a page of its own, and gives what that showed, with a clip of its first fault. */
export async function takeTour(
  run: Run,
  evidence: Evidence,
  session: Session,
  { inputSchema, last, budgetSeconds = BUDGET_SECONDS.default }: TourPlan,
): Promise<{ tour: TourEvidence; clip: string | null }> {
  const { host, journal, limitsMs } = run;
  const log = new HealthLog();
  const page = await openPage(run, "virtual", log);
  const ground = groundOf(evidence, session, inputSchema);
  const isOwnScript = ownScripts(evidence);
  const notes = new TourNotes(journal, isOwnScript);
  const tourist = Object.assign(new Tourist(page, ground), { notes });
  const tour = new Tour(run, tourist, notes);
  const untilSpent = (work: Promise<void>): Promise<void> =>
    work.catch((error) =>
      isInterruption(error, "budget-spent", "time-is-up") ? undefined : Promise.reject(error),
    );
  const isDeep = evidence.depth === "deep";
  try {
    host.deadline.allow(limitsMs.exploration * crowding());
    if (isOwnScript) await page.tab.answer(page.tab.page.meters.watchCode());
    await survey(tourist);
    await tour.retry(last?.faults ?? []);
    const limit = tourist.spent + WORK[page.usesWebgl ? "webgl" : "light"];
    tour.mayGoOn = () => tourist.spent < limit;
    await untilSpent(tour.playLoop());
    if (isDeep) {
      tour.goOnFrom(last?.spots ?? []);
      tour.mayGoOn = () => true;
      host.deadline.allow(budgetSeconds * 1000);
      await untilSpent(tour.explore());
    }
    await notes.takeCode(page);
  } catch (error) {
    if (!isSurvivable(error)) throw error;
    const death = deathOf(error);
    if (death) await tour.report({ timeline: page.history, sequel: { kind: "watch" } }, death);
  } finally {
    await page.tab.close();
  }
  const { faults, earlier, gameSeconds, archive } = tour;
  return {
    tour: {
      health: log.health,
      reached: [...notes.reached],
      faults,
      earlier,
      coverage: { gameSeconds, places: archive.spots.length, code: notes.code.share },
      map: notes.map,
      // Checks between two deep ones hand the first one's places on.
      spots: isDeep ? archive.best(MAX_KEPT_SPOTS) : (last?.spots ?? []),
      unanswered: [...ground.always, ...ground.progress].filter(
        (expression) => !notes.answered.has(expression),
      ),
    },
    clip: journal.album.saveClip(tour.clip),
  };
}
